package org.sintra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.Group;
import org.sintra.Node;
import org.sintra.channel.SecureAtomicChannel;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.service.ReplicatedService;
import org.sintra.service.SigningService;
import org.sintra.service.internal.kv.KeyValueStore;

/** The runbook, with real processes. */
class EpochIT {
    private static final List<String> FOUNDERS = List.of("party-0", "party-1", "party-2", "party-3");
    private static final List<String> SUCCESSORS = List.of("oslo", "lima", "pune", "perth");

    /** So many of four servers are processes. The others share the test's JVM, which compiles their code only once. */
    private static final int PROCESSES = Form.pick(1, 4);

    /** The safe primes of a key that protects nothing. A search for new ones takes anything up to a minute. */
    private static final List<BigInteger> PRIMES = List.of(
            new BigInteger(
                    "ef44562e9702e85ad566b3bd0401207d7ed5d3badc9c1c273f6e7f32f263571a"
                            + "92b043eca8b3406bef2259ff4b9a639f7f1997f86930bf797b9e2871e45ee38f"
                            + "72d3ea18b15a0b5acb0a4e78c3dfb58557be97661af9571fd588b8c64f5fd851"
                            + "1c9b8681f468f3a8ff074d92789a978d3e99e74650442c964cc3a5fe7524f273",
                    16),
            new BigInteger(
                    "d21787f90acc251a1600fb4e2d5547e151886c74e17611d908dd31ab85f83926"
                            + "9ec162adf27b88f8ab9a4e909c747d751c4fbd13921187372528a0166a464cfd"
                            + "5050bfd2ddc45241fb3c6ecb101fe38b74d56b8c7ff93a7d7661d5e1e7ba3e27"
                            + "e60be8385d77a78463a917b3de500ddadfc905053ec7551a9c302573567bed47",
                    16));

    @TempDir
    Path dir;

    @RegisterExtension
    final Shell shell = new Shell();

    private final List<Node> nodes = new CopyOnWriteArrayList<>();
    private final ExecutorService starters = Executors.newCachedThreadPool();

    @AfterEach
    void closeNodes() {
        starters.shutdownNow();
        nodes.parallelStream().forEach(Node::close);
    }

    @Test
    void theKeysOutliveARefreshAndAllTheServers() throws Exception {
        List<Integer> ports = FreePorts.pick(8);
        String settings = deal(GroupSpec.loopback("notary", ports.subList(0, 4))
                .withSigning(true)
                .withClients(List.of("alice")));
        byte[] pem = Files.readAllBytes(dir.resolve("public/signing.pem"));
        byte[] bid = SecureAtomicChannel.encrypt("bids", Group.read(dir.resolve("public")), "ten".getBytes(UTF_8));
        List<Server> founders = serve(FOUNDERS);
        shell.sintra("kv", dir.resolve("alice"), "put", "owner", "Ada", "--timeout", 100)
                .awaitSuccess();
        signAndVerify("first");

        List<Step> requests = new ArrayList<>();
        for (Server founder : founders.subList(0, 2)) {
            requests.add(founder.refresh("the group is in epoch 1"));
        }
        finish(requests);
        signAndVerify("second");

        List<Run> joins = new ArrayList<>();
        for (int seat = 0; seat < 4; seat++) {
            joins.add(join(SUCCESSORS.get(seat), ports.get(4 + seat)));
        }
        Path file = write("new.toml", settings + entriesOf(joins));
        List<Server> successors = serve(SUCCESSORS);
        List<Step> approvals = new ArrayList<>();
        for (Server founder : founders.subList(0, 3)) {
            approvals.add(founder.approve(file, "epoch 2, with t = 1 and the parties oslo, lima, pune, perth"));
        }
        finish(approvals);
        Run owner = shell.sintra("kv", dir.resolve("alice"), "get", "owner", "--timeout", 100);
        owner.awaitSuccess();
        stop(founders, "has erased its shares");

        assertThat(owner.out().all()).containsExactly("Ada");
        signAndVerify("third");
        assertThat(shell.sintra("follow", dir.resolve("public")).awaitFailure(1))
                .contains("--from");
        awaitSuccess(shell.sintra("follow", dir.resolve("public"), "--from", "127.0.0.1:" + ports.get(4)), "epoch 2");
        assertThat(dir.resolve("public/signing.pem")).hasBinaryContent(pem);

        stop(successors, "serves the key-value store");
        nodes.clear();
        open(SUCCESSORS);
        List<SecureAtomicChannel> bids = nodes.stream()
                .map(node -> new SecureAtomicChannel(node, "bids"))
                .toList();
        bids.get(0).sendCiphertext(bid);
        assertThat(bids.get(3).receive()).asString(UTF_8).isEqualTo("ten");
    }

    @Test
    void aBadProposalIsExplainedAndTheGroupGoesOn() throws Exception {
        List<Integer> ports = FreePorts.pick(5);
        GroupSpec spec = GroupSpec.loopback("test", ports.subList(0, 4));
        deal(spec);
        String present = GroupFile.format(spec);
        Path tooSmall = write("small.toml", present.substring(0, present.lastIndexOf("[[party]]")));
        Path withOslo = write("oslo.toml", present + entriesOf(List.of(join("oslo", ports.get(4)))));
        Path another = write("another.toml", present.replace("faults = 1", "faults = 0"));
        open(FOUNDERS);
        assertThat(approve("party-0", tooSmall).awaitFailure(1)).contains("small.toml:2", "n > 3t");

        nodes.get(0).approve(another).cancel(false);
        nodes.get(1).approve(withOslo).cancel(false);
        awaitReport(
                "party-2",
                withOslo,
                "2 of the 3 parties that it takes have approved this file (party-1, party-2); a different file was approved by party-0");
        awaitReport("party-3", withOslo, "these newcomers have not come up: oslo at 127.0.0.1:" + ports.get(4));

        assertThat(nodes).allMatch(node -> node.group().epoch() == 0);
        nodes.stream().map(Node::refresh).toList().forEach(CompletableFuture::join);
        assertThat(nodes)
                .allMatch(node -> node.group().epoch() == 1 && node.group().size() == 4);
    }

    @Test
    void aFileWithAMistypedAddressGivesWayToTheCorrectedOne() throws Exception {
        List<Integer> ports = FreePorts.pick(6);
        GroupSpec spec = GroupSpec.loopback("test", ports.subList(0, 4));
        deal(spec);
        String text = GroupFile.format(spec) + entriesOf(List.of(join("oslo", ports.get(4))));
        Path mistyped = write("mistyped.toml", text.replace(":" + ports.get(4), ":" + ports.get(5)));
        Path corrected = write("corrected.toml", text);
        open(FOUNDERS);
        shell.sintra("serve", dir.resolve("oslo")).awaitMessage("waiting to be let in");
        for (Node node : nodes.subList(0, 3)) {
            node.approve(mistyped).cancel(false);
        }
        awaitReport("party-3", mistyped, "have not come up: oslo at 127.0.0.1:" + ports.get(5));

        List<CompletableFuture<Group>> changes = new ArrayList<>();
        for (Node node : nodes.subList(0, 3)) {
            changes.add(node.approve(corrected));
        }

        for (CompletableFuture<Group> change : changes) {
            assertThat(change.get().partyName(4)).isEqualTo("oslo");
        }
        assertThat(dir.resolve("party-0/group.toml")).content().contains("127.0.0.1:" + ports.get(4));
    }

    @Test
    void lockedKeysStayLockedThroughARefresh() throws Exception {
        Path phrase = write("phrase.txt", "open sesame");
        Path file = write("group.toml", GroupFile.format(GroupSpec.loopback("test", FreePorts.pick(1))));
        Path party = dir.resolve("keys/party-0");
        shell.sintra("deal", file, "--out", dir.resolve("keys"), "--passphrase-file", phrase)
                .awaitSuccess();
        shell.sintra("serve", party, "--passphrase-file", phrase);

        awaitSuccess(
                shell.sintra("refresh", party, "--wait", "--passphrase-file", phrase, "--timeout", 100), "epoch 1");

        assertThatThrownBy(() -> KeyFolders.readParty(party)).hasMessageContaining("passphrase");
    }

    /** Returns the group file without its parties. */
    private String deal(GroupSpec spec) throws IOException {
        KeyFolders.write(dir, Dealer.deal(spec, new SecureRandom(), PRIMES.iterator()), Map.of());
        return GroupFile.format(spec).replaceAll("(?s)\\[\\[party.*", "");
    }

    private void open(List<String> names) throws IOException {
        for (String name : names) {
            nodes.add(Node.open(dir.resolve(name)));
        }
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(dir.resolve(name), text);
    }

    private Run join(String name, int port) throws IOException {
        return shell.sintra(
                "join", dir.resolve("public"), name, "--address", "127.0.0.1:" + port, "--out", dir.resolve(name));
    }

    private Run approve(String name, Path file) throws IOException {
        return shell.sintra("approve", dir.resolve(name), file);
    }

    private void awaitReport(String name, Path file, String report) throws Exception {
        Run approve = shell.sintra("approve", dir.resolve(name), file, "--wait");
        approve.awaitMessage(report);
        approve.terminate();
    }

    private List<Server> serve(List<String> names) throws IOException {
        List<Server> servers = new ArrayList<>();
        for (String name : names) {
            Path folder = dir.resolve(name);
            servers.add(
                    servers.size() < PROCESSES
                            ? new Command(shell, folder, shell.sintra("serve", folder))
                            : new Application(starters.submit(() -> host(folder))));
        }
        return servers;
    }

    /** Does what {@code sintra serve} does. For a newcomer it waits until that is let in. */
    private Node host(Path folder) throws IOException {
        Node node = Node.open(folder);
        nodes.add(node);
        ReplicatedService.start(node, "kv", new KeyValueStore());
        SigningService.start(node);
        return node;
    }

    private static void stop(List<Server> servers, String message) throws Exception {
        List<Step> stops = new ArrayList<>();
        for (Server server : servers) {
            stops.add(server.stop(message));
        }
        finish(stops);
    }

    private static void finish(List<Step> steps) throws Exception {
        for (Step step : steps) {
            step.await();
        }
    }

    /** OpenSSL has its say where it is installed. */
    private void signAndVerify(String text) throws Exception {
        Path deed = write("deed", text);
        Path signature = dir.resolve("deed.sig");
        shell.sintra("sign", dir.resolve("alice"), deed, "--out", signature, "--timeout", 100)
                .awaitSuccess();
        Path pem = dir.resolve("public/signing.pem");
        byte[] key = Base64.getMimeDecoder().decode(Files.readString(pem).replaceAll("-----.*-----", ""));
        Signature check = Signature.getInstance("SHA256withRSA");
        check.initVerify(KeyFactory.getInstance("RSA").generatePublic(new X509EncodedKeySpec(key)));
        check.update(Files.readAllBytes(deed));
        assertThat(check.verify(Files.readAllBytes(signature))).isTrue();
        if (shell.run(new ProcessBuilder("sh", "-c", "command -v openssl")).awaitExit() == 0) {
            shell.run(new ProcessBuilder(
                            "openssl",
                            "dgst",
                            "-sha256",
                            "-verify",
                            pem.toString(),
                            "-signature",
                            signature.toString(),
                            deed.toString()))
                    .awaitSuccess();
        }
    }

    private static String entriesOf(List<Run> joins) throws Exception {
        StringBuilder entries = new StringBuilder();
        for (Run join : joins) {
            join.awaitSuccess();
            join.out().all().forEach(line -> entries.append(line).append('\n'));
        }
        return entries.toString();
    }

    private static void awaitSuccess(Run run, String message) throws Exception {
        run.awaitSuccess();
        run.awaitMessage(message);
    }

    /** Something that is under way. */
    private interface Step {
        void await() throws Exception;
    }

    /** A server with its operator. Each message is what the command must say, if it is one. */
    private interface Server {
        Step refresh(String message) throws Exception;

        Step approve(Path file, String message) throws Exception;

        Step stop(String message) throws Exception;
    }

    private record Command(Shell shell, Path folder, Run serve) implements Server {
        @Override
        public Step refresh(String message) throws IOException {
            Run run = shell.sintra("refresh", folder, "--wait", "--timeout", 100);
            return () -> awaitSuccess(run, message);
        }

        @Override
        public Step approve(Path file, String message) throws IOException {
            Run run = shell.sintra("approve", folder, file, "--wait", "--timeout", 200);
            return () -> awaitSuccess(run, message);
        }

        @Override
        public Step stop(String message) throws InterruptedException {
            serve.awaitMessage(message);
            serve.terminate();
            return serve::awaitExit;
        }
    }

    private record Application(Future<Node> node) implements Server {
        @Override
        public Step refresh(String message) throws Exception {
            return node.get().refresh()::get;
        }

        @Override
        public Step approve(Path file, String message) throws Exception {
            return node.get().approve(file)::get;
        }

        @Override
        public Step stop(String message) throws Exception {
            return CompletableFuture.runAsync(node.get()::close, task -> new Thread(task).start())::get;
        }
    }
}
