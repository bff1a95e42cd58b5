package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.crypto.bls.BLS12_381ProofOfPossession;
import org.bouncycastle.crypto.bls.BLS12_381Serialization;
import org.bouncycastle.math.ec.ECPoint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.cli.io.FreePorts;

class CosignIT {
    @RegisterExtension
    final Shell shell = new Shell();

    @TempDir
    Path dir;

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void witnessesOfTheirOwnSignWhatTheirChecksAccept() throws Exception {
        Path roster = dir.resolve("roster.toml");
        List<Integer> ports = FreePorts.pick(3);
        for (int i = 0; i < 3; i++) {
            shell.sintra(
                            "cosign",
                            "keygen",
                            "w" + i,
                            "--address",
                            "127.0.0.1:" + ports.get(i),
                            "--out",
                            dir.resolve("w" + i))
                    .awaitSuccess();
        }
        shell.sintra(
                        "cosign",
                        "roster",
                        dir.resolve("w0"),
                        dir.resolve("w1"),
                        dir.resolve("w2/witness.toml"),
                        "--out",
                        roster)
                .awaitSuccess();
        Path check =
                Files.writeString(dir.resolve("check"), "#!/bin/sh\n[ \"$SINTRA_COLLECTOR\" = w0 ] && grep -q good\n");
        assertThat(check.toFile().setExecutable(true)).isTrue();
        shell.sintra("cosign", "witness", roster, dir.resolve("w1"), "--check", check)
                .awaitMessage("w1 is ready");
        Path good = Files.writeString(dir.resolve("good"), "good");
        Path bad = Files.writeString(dir.resolve("bad"), "bad");
        Path signature = dir.resolve("signature");

        assertThat(shell.sintra(
                                "cosign",
                                "collect",
                                roster,
                                dir.resolve("w0"),
                                bad,
                                "--out",
                                signature,
                                "--threshold",
                                3)
                        .awaitFailure(1))
                .contains("have refused", "w1");
        shell.sintra("cosign", "collect", roster, dir.resolve("w0"), good, "--out", signature)
                .awaitSuccess();

        ProcessBuilder withoutBlst = Shell.command("cosign", "verify", roster, good, signature);
        withoutBlst.command().add(1, "-Dos.arch=unknown");
        Run verify = shell.run(withoutBlst);
        verify.awaitSuccess();
        assertThat(verify.out().all()).containsExactly("w0", "w1");
        assertThat(verify.err().all()).anyMatch(line -> line.contains("runs on Bouncy Castle"));
        assertThat(shell.sintra("cosign", "verify", roster, bad, signature).awaitFailure(1))
                .contains("another statement");
    }

    @Test
    void anotherLibraryChecksTheDemo() throws Exception {
        Run demo = shell.sintra(
                "cosign",
                "demo",
                Files.writeString(dir.resolve("file"), "hello"),
                "--witnesses",
                10,
                "--down",
                3,
                "--json");
        demo.awaitSuccess();
        JsonObject json =
                JsonParser.parseString(String.join("\n", demo.out().all())).getAsJsonObject();
        ECPoint[] keys = json.getAsJsonArray("signers").asList().stream()
                .map(key -> BLS12_381Serialization.decompressG1(bytes(key), BLS12_381G1.createCurve()))
                .toArray(ECPoint[]::new);

        assertThat(keys).hasSize(7);
        assertThat(BLS12_381ProofOfPossession.fastAggregateVerify(
                        keys,
                        bytes(json.get("message")),
                        BLS12_381Serialization.decompressG2(bytes(json.get("signature")))))
                .isTrue();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aDemoThatRunsOutOfFileDescriptorsSaysSo() throws Exception {
        ProcessBuilder demo =
                Shell.command("cosign", "demo", Files.writeString(dir.resolve("file"), "hello"), "--witnesses", 60);
        demo.command().addAll(0, List.of("sh", "-c", "ulimit -n 128 && exec \"$@\"", "sh"));

        assertThat(shell.run(demo).awaitFailure(1)).contains("raise the limit on open files");
    }

    private static byte[] bytes(JsonElement hex) {
        return HexFormat.of().parseHex(hex.getAsString());
    }
}
