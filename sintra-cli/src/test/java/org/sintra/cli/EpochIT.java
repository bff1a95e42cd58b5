package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.Node;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.KeyFolders;

/** The runbook, with real processes. */
class EpochIT {
    private static final List<String> FOUNDERS = List.of("party-0", "party-1", "party-2", "party-3");
    private static final List<String> SUCCESSORS = List.of("oslo", "lima", "pune", "perth");

    @TempDir
    Path dir;

    @RegisterExtension
    final Shell shell = new Shell();

    @Test
    void oneKeySignsBeforeARefreshAfterItAndWhenAllServersAreReplaced() throws Exception {
        List<Integer> ports = FreePorts.pick(8);
        String settings = deal(GroupSpec.loopback("notary", ports.subList(0, 4))
                .withSigning(true)
                .withClients(List.of("alice")));
        byte[] pem = Files.readAllBytes(dir.resolve("public/signing.pem"));
        List<Run> founders = onEach(FOUNDERS, "serve");
        shell.sintra("kv", dir.resolve("alice"), "put", "owner", "Ada", "--timeout", 100)
                .awaitSuccess();
        signAndVerify("first");

        awaitAll(onEach(FOUNDERS.subList(0, 2), "refresh", "--wait", "--timeout", 100), "the group is in epoch 1");
        signAndVerify("second");

        List<Run> joins = new ArrayList<>();
        for (int seat = 0; seat < 4; seat++) {
            joins.add(join(SUCCESSORS.get(seat), ports.get(4 + seat)));
        }
        Path file = write("new.toml", settings + entriesOf(joins));
        onEach(SUCCESSORS, "serve");
        awaitAll(
                onEach(FOUNDERS.subList(0, 3), "approve", file, "--wait", "--timeout", 200),
                "epoch 2, with t = 1 and the parties oslo, lima, pune, perth");
        Run owner = shell.sintra("kv", dir.resolve("alice"), "get", "owner", "--timeout", 100);
        owner.awaitSuccess();
        for (Run founder : founders) {
            founder.awaitMessage("has erased its shares");
            founder.terminate();
        }

        assertThat(owner.out().all()).containsExactly("Ada");
        signAndVerify("third");
        assertThat(shell.sintra("follow", dir.resolve("public")).awaitFailure(1))
                .contains("--from");
        awaitAll(
                List.of(shell.sintra("follow", dir.resolve("public"), "--from", "127.0.0.1:" + ports.get(4))),
                "epoch 2");
        assertThat(dir.resolve("public/signing.pem")).hasBinaryContent(pem);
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
        List<Node> nodes = new ArrayList<>();
        try {
            for (String name : FOUNDERS) {
                nodes.add(Node.open(dir.resolve(name)));
            }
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
        } finally {
            nodes.parallelStream().forEach(Node::close);
        }
    }

    @Test
    void lockedKeysStayLockedThroughARefresh() throws Exception {
        Path phrase = write("phrase.txt", "open sesame");
        Path file = write("group.toml", GroupFile.format(GroupSpec.loopback("test", FreePorts.pick(1))));
        Path party = dir.resolve("keys/party-0");
        shell.sintra("deal", file, "--out", dir.resolve("keys"), "--passphrase-file", phrase)
                .awaitSuccess();
        shell.sintra("serve", party, "--passphrase-file", phrase);

        awaitAll(
                List.of(shell.sintra("refresh", party, "--wait", "--passphrase-file", phrase, "--timeout", 100)),
                "epoch 1");

        assertThatThrownBy(() -> KeyFolders.readParty(party)).hasMessageContaining("passphrase");
    }

    /** Returns the group file without its parties. */
    private String deal(GroupSpec spec) throws IOException {
        DealtGroup.of(spec, dir);
        return GroupFile.format(spec).replaceAll("(?s)\\[\\[party.*", "");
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

    private List<Run> onEach(List<String> names, String command, Object... more) throws IOException {
        List<Run> runs = new ArrayList<>();
        for (String name : names) {
            runs.add(shell.sintra(Lists.asList(command, dir.resolve(name), more).toArray()));
        }
        return runs;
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

    private static void awaitAll(List<Run> runs, String message) throws Exception {
        for (Run run : runs) {
            run.awaitSuccess();
            run.awaitMessage(message);
        }
    }
}
