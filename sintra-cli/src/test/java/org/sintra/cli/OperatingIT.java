package org.sintra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.Node;
import org.sintra.channel.AtomicChannel;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;

/** A party as its operator sees it, in a group whose links are encrypted. Its peers run in this JVM. */
class OperatingIT {

    @RegisterExtension
    final Shell shell = new Shell();

    @TempDir
    Path dir;

    private final List<Node> peers = new ArrayList<>();

    @AfterEach
    void closePeers() {
        peers.parallelStream().forEach(Node::close);
    }

    @Test
    void statusAndMetricsFollowTheGroupAndSigtermEndsThePartyQuietly() throws Exception {
        List<Integer> ports = FreePorts.pick(5);
        int metrics = ports.get(4);
        KeyFolders.write(
                dir, Dealer.deal(GroupSpec.loopback("test", ports.subList(0, 4)).withTls(true), new SecureRandom()));
        assertThat(shell.sintra("status", dir.resolve("party-0")).awaitFailure(1))
                .contains("no answer from \"party-0\"");
        assertThat(shell.sintra("status", dir.resolve("public")).awaitFailure(1))
                .contains("no secret.keys");

        Run party = shell.sintra("pipe", dir.resolve("party-0"), "--id", "a \"b\"", "--metrics", metrics);
        Run watch = shell.sintra("status", dir.resolve("party-0"), "--watch", "--json");
        awaitStatus(watch, status -> status.getAsJsonArray("channels").size() == 1);
        assertThat(get(metrics, "/health").statusCode()).isEqualTo(503);

        for (int peer = 1; peer <= 2; peer++) {
            peers.add(Node.open(dir.resolve("party-" + peer)));
        }
        peers.stream()
                .map(node -> new AtomicChannel(node, "a \"b\""))
                .toList()
                .get(0)
                .send(new byte[1]);
        party.awaitLines(1);
        JsonObject status = awaitStatus(
                watch,
                each -> each.toString().contains("\"position\":1")
                        && !each.getAsJsonArray("peers")
                                .get(0)
                                .getAsJsonObject()
                                .get("roundTripMillis")
                                .isJsonNull());
        assertThat(status.get("failuresToSpare").getAsInt()).isZero();
        assertThat(status.get("diskBytes").getAsLong()).isPositive();
        assertThat(status.getAsJsonArray("peers").get(2).toString())
                .contains("\"linked\":false", "connection refused", "\"lag\":1");

        Run once = shell.sintra("status", dir.resolve("party-0"));
        once.awaitSuccess();
        assertThat(String.join("\n", once.out().all()))
                .contains("the group can take 0 more failures", "down: connection refused")
                .containsPattern("a \"b\" +1 +0 B +(0|100)%");
        // The gauges may be a second old.
        int seen = watch.out().soFar().size();
        watch.awaitLines(seen + 2);
        assertThat(get(metrics, "/health").statusCode()).isEqualTo(200);
        assertThat(get(metrics, "/metrics").body())
                .contains(
                        "sintra_channel_position{channel=\"a \\\"b\\\"\",party=\"party-0\"} 1.0",
                        "sintra_peer_linked{party=\"party-0\",peer=\"party-3\"} 0.0");
        try (Socket dawdler = new Socket(InetAddress.getLoopbackAddress(), metrics)) {
            dawdler.getOutputStream().write("GET /met".getBytes(UTF_8));
            assertThat(get(metrics, "/other").statusCode()).isEqualTo(404);
            dawdler.getOutputStream().write("rics HTTP/1.0\r\n\r\n".getBytes(UTF_8));
            assertThat(dawdler.getInputStream()).asString(UTF_8).contains("sintra_quorum");
        }

        party.terminate();
        party.awaitExit();
        assertThat(party.err().all()).noneMatch(line -> line.contains("warn") || line.contains("error"));
        watch.awaitMessage("no answer");
    }

    @Test
    void anOperatorReachesAPartyWhoseAddressLeadsNowhereFromItsOwnHost() throws Exception {
        List<Integer> ports = FreePorts.pick(2);
        Path file = Files.writeString(dir.resolve("group.toml"), """
    name = "behind-nat"
    [[party]]
    name = "only"
    address = "127.0.0.1:%d"
    listen = "127.0.0.1:%d"
    """.formatted(ports.get(0), ports.get(1)));
        shell.sintra("deal", file, "--out", dir.resolve("group")).awaitSuccess();
        Path folder = dir.resolve("group/only");
        peers.add(Node.open(folder));

        shell.sintra("status", folder).awaitSuccess();
        shell.sintra("refresh", folder).awaitSuccess();
    }

    private static JsonObject awaitStatus(Run watch, Predicate<JsonObject> test) throws InterruptedException {
        assertThat(watch.out().await(lines -> objects(lines).anyMatch(test)))
                .as("it said %s", watch.err().soFar())
                .isTrue();
        return objects(watch.out().soFar()).filter(test).findFirst().orElseThrow();
    }

    private static Stream<JsonObject> objects(List<String> lines) {
        return lines.stream().map(line -> JsonParser.parseString(line).getAsJsonObject());
    }

    private static HttpResponse<String> get(int port, String path) throws Exception {
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }
}
