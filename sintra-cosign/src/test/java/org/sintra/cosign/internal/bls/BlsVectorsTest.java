package org.sintra.cosign.internal.bls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.crypto.bls.BLS12_381G2HashToCurve;
import org.bouncycastle.crypto.bls.BLS12_381G2Point;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;
import supranational.blst.P2;

/** Ethereum's conformance suite and RFC 9380, on both libraries. They are skipped where the folder of vectors is absent. */
class BlsVectorsTest {
    private static final Path VECTORS = Path.of(System.getProperty("sintra.vectors", "vectors"));

    @BeforeEach
    void findTheVectors() {
        assumeTrue(Files.isDirectory(VECTORS), "there are no vectors");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "aggregate",
                "aggregate_verify",
                "deserialization_G1",
                "deserialization_G2",
                "fast_aggregate_verify",
                "sign",
                "verify"
            })
    void bothLibrariesConform(String operation) throws IOException {
        List<JsonElement> cases =
                read("bls/" + operation + ".json").getAsJsonArray().asList();
        assertThat(cases).isNotEmpty();
        for (Bls bls : List.of(new NativeBls(), new JavaBls())) {
            for (JsonElement each : cases) {
                JsonObject vector = each.getAsJsonObject();
                assertThat(outputOf(bls, operation, vector.get("input")))
                        .as("%s on %s", vector.get("name"), bls)
                        .isEqualTo(vector.get("output"));
            }
        }
    }

    @Test
    void bothLibrariesHashToG2() throws IOException {
        JsonObject suite = read("rfc9380/BLS12381G2_XMD_SHA-256_SSWU_RO.json").getAsJsonObject();
        String domain = suite.get("dst").getAsString();
        assertThat(suite.getAsJsonArray("vectors")).isNotEmpty().allSatisfy(vector -> {
            byte[] message = vector.getAsJsonObject().get("msg").getAsString().getBytes(UTF_8);
            JsonObject point = vector.getAsJsonObject().getAsJsonObject("P");
            List<BigInteger> expected = Stream.of("x", "y")
                    .flatMap(axis ->
                            Splitter.on(',').splitToStream(point.get(axis).getAsString()))
                    .map(hex -> new BigInteger(hex.substring(2), 16))
                    .toList();

            BLS12_381G2Point java = new BLS12_381G2HashToCurve(domain.getBytes(UTF_8)).hashToCurve(message);
            assertThat(List.of(
                            java.x().c0(),
                            java.x().c1(),
                            java.y().c0(),
                            java.y().c1()))
                    .isEqualTo(expected);
            byte[] blst = new P2().hash_to(message, domain).serialize();
            assertThat(Stream.of(1, 0, 3, 2).map(part -> new BigInteger(1, blst, 48 * part, 48)))
                    .isEqualTo(expected);
        });
    }

    private static JsonElement outputOf(Bls bls, String operation, JsonElement input) {
        try {
            if (operation.equals("aggregate")) {
                List<Bls.G2> points = new ArrayList<>();
                for (JsonElement signature : input.getAsJsonArray()) {
                    points.add(bls.readG2(bytes(signature)));
                }
                return points.isEmpty() ? JsonNull.INSTANCE : hex(bls.sumSignatures(points));
            }
            JsonObject in = input.getAsJsonObject();
            return operation.equals("sign")
                    ? hex(bls.sign(Decoder.decode(bytes(in.get("privkey")), BlsSecret::read), bytes(in.get("message"))))
                    : new JsonPrimitive(holds(bls, operation, in));
        } catch (MalformedException e) {
            return List.of("aggregate", "sign").contains(operation) ? JsonNull.INSTANCE : new JsonPrimitive(false);
        }
    }

    private static boolean holds(Bls bls, String operation, JsonObject in) throws MalformedException {
        if (operation.startsWith("deserialization")) {
            return (in.has("pubkey") ? bls.readG1(bytes(in.get("pubkey"))) : bls.readG2(bytes(in.get("signature"))))
                    != null;
        }
        List<Bls.G1> keys = new ArrayList<>();
        for (JsonElement key : in.has("pubkey") ? List.of(in.get("pubkey")) : in.getAsJsonArray("pubkeys")) {
            keys.add(bls.readKey(bytes(key)));
        }
        Bls.G2 signature = bls.readSignature(bytes(in.get("signature")));
        return in.has("message")
                ? bls.verify(bls.sumKeys(keys), bytes(in.get("message")), signature)
                : bls.verify(
                        keys,
                        Lists.transform(in.getAsJsonArray("messages").asList(), BlsVectorsTest::bytes),
                        signature);
    }

    private static JsonElement read(String file) throws IOException {
        return JsonParser.parseString(Files.readString(VECTORS.resolve(file)));
    }

    private static Bytes bytes(JsonElement hex) {
        return Bytes.wrap(HexFormat.of().parseHex(hex.getAsString().replace("0x", "")));
    }

    private static JsonElement hex(Bls.Point point) {
        return new JsonPrimitive("0x" + HexFormat.of().formatHex(point.encode().unwrap()));
    }
}
