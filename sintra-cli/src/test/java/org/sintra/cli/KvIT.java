package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.Node;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.Client;
import org.sintra.service.ReplicatedService;
import org.sintra.service.internal.kv.Command;
import org.sintra.service.internal.kv.KeyValueStore;

class KvIT {
    @TempDir
    Path dir;

    @RegisterExtension
    final Shell shell = new Shell();

    @Test
    void theStoreIsUsedAsTheManualSays() throws Exception {
        Path party = deal(1).folder(0);

        Run server = shell.sintra("serve", party, "--secure");

        String odd = "Zürich \u001b[2J\\";
        awaitAll(
                kv("put", "dash", "--help"),
                kv("put", "--", "-key", ""),
                kvInUtf8("put odd \"$(printf 'Z\\303\\274rich \\033[2J\\\\')\""));
        Run missing = kv("delete", "none");
        Run differs = kv("cas", "dash", "-1", "-2");
        Run empty = kv("--possibly-stale", "get", "--", "-key");
        Run escaped = kv("get", "odd", "--timeout", "100");
        Run raw = kv("get", "odd", "--raw");
        assertThat(missing.awaitFailure(3)).contains("there is no key \"none\"");
        assertThat(differs.awaitFailure(4)).contains("is not \"-1\"; nothing was changed");
        assertThat(outputOf(empty)).containsExactly("");
        assertThat(outputOf(escaped)).containsExactly("Zürich \\x1b[2J\\\\");
        assertThat(outputOf(raw)).containsExactly(odd);

        server.terminate();
        assertThat(server.awaitExit()).isEqualTo(143);
        assertThat(server.err().all()).containsExactly("sintra: party-0 serves the key-value store \"kv\"");
        Run waiting = kv("cas", "dash", "--", "--help", "-h", "--timeout", "100");
        assertThat(shell.sintra("serve", party).awaitFailure(1)).contains("--secure");
        shell.sintra("serve", party, "--secure");
        waiting.awaitSuccess();
    }

    @Test
    void aLaterClientIsAdmittedAndRevoked() throws Exception {
        Path party = deal(1).folder(0);
        shell.sintra("serve", party);
        Path bob = dir.resolve("bob");
        String key = outputOf(shell.sintra("client", "create", dir.resolve("public"), "bob", "--out", bob))
                .get(0);

        Run admit = shell.sintra("client", "admit", party, "bob", key);
        admit.awaitSuccess();
        assertThat(admit.err().all()).containsExactly("sintra: the client \"bob\" is admitted");
        assertThat(shell.sintra("kv", bob, "get", "k").awaitFailure(3)).contains("no key");

        shell.sintra("client", "revoke", party, "bob").awaitSuccess();
        assertThat(shell.sintra("kv", bob, "put", "k", "v").awaitFailure(5)).contains("not applied", "admit");
    }

    @Test
    void withoutServersItSaysWhomItCouldNotReach() throws Exception {
        deal(4);
        assertThat(kv("put", "k", "v", "--timeout", "0.5").awaitFailure(5))
                .contains("not applied", "party-0 at 127.0.0.1:", "party-3");
    }

    @Test
    void aChangeThatIsTakenAndNotOrderedHasAnUnknownOutcome() throws Exception {
        DealtGroup group = deal(4);
        // Each party looks for its peers at ports where nobody listens, and only the client reaches them all.
        List<Integer> deadEnds = FreePorts.pick(12).stream()
                .filter(port -> group.spec().parties().stream()
                        .noneMatch(party -> party.address().getPort() == port))
                .toList();
        List<Node> nodes = new ArrayList<>();
        try {
            for (int party = 0; party < 4; party++) {
                Path file = group.folder(party).resolve("group.toml");
                String text = Files.readString(file);
                for (int peer = 0; peer < 4; peer++) {
                    if (peer != party) {
                        text = text.replace(
                                group.spec().parties().get(peer).address().toString(),
                                "127.0.0.1:" + deadEnds.get(peer));
                    }
                }
                Files.writeString(file, text);
                nodes.add(Node.open(group.folder(party)));
                ReplicatedService.start(nodes.get(party), KeyValueStore.ID, new KeyValueStore());
            }
            // On a busy machine it may not get as far as sending in time.
            Run put = kv("put", "k", "v", "--timeout", "2");
            for (int seconds = 4; put.awaitExit() == 5 && seconds < 60; seconds *= 2) {
                put = kv("put", "k", "v", "--timeout", seconds);
            }
            assertThat(put.awaitFailure(6)).contains("outcome is unknown");
        } finally {
            nodes.parallelStream().forEach(Node::close);
        }
    }

    @Test
    void aServerWhoseReplicaStopsSaysWhy() throws Exception {
        Path party = deal(1).folder(0);
        ProcessBuilder cramped = Shell.command("serve", party);
        cramped.command().addAll(0, List.of("sh", "-c", "ulimit -f 512 && exec \"$@\"", "sh"));
        Run server = shell.run(cramped);
        try (Client client = Client.open(dir.resolve("alice"), KeyValueStore.ID)) {
            Bytes large = Bytes.wrap(new byte[Command.MAX_VALUE_BYTES]);
            Future<byte[]> put =
                    client.invokeAsync(Command.put(Bytes.EMPTY, large).encode().unwrap(), Duration.ofMinutes(2));
            assertThat(server.awaitExit()).isEqualTo(1);
            assertThat(put).isNotDone();
        }
        assertThat(server.err().all()).hasSize(2).last().asString().contains("has stopped", "File too large");
    }

    private DealtGroup deal(int parties) throws IOException {
        return DealtGroup.of(GroupSpec.loopback("test", FreePorts.pick(parties)).withClients(List.of("alice")), dir);
    }

    private Run kv(Object... arguments) throws IOException {
        return shell.sintra(Lists.asList("kv", dir.resolve("alice"), arguments).toArray());
    }

    /** Through a shell, so that the bytes of the arguments do not depend on this JVM's locale. */
    private Run kvInUtf8(String arguments) throws IOException {
        ProcessBuilder command = Shell.command("kv", dir.resolve("alice"));
        command.command().addAll(0, List.of("sh", "-c", "exec \"$@\" " + arguments, "sh"));
        command.environment().put("LC_ALL", "C.UTF-8");
        return shell.run(command);
    }

    private static void awaitAll(Run... runs) throws Exception {
        for (Run run : runs) {
            assertThat(outputOf(run)).isEmpty();
        }
    }

    private static List<String> outputOf(Run run) throws Exception {
        run.awaitSuccess();
        return run.out().all();
    }
}
