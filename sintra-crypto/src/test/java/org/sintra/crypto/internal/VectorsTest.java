package org.sintra.crypto.internal;

import static com.google.common.primitives.Bytes.concat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.crypto.internal.Fixtures.cases;
import static org.sintra.crypto.internal.Fixtures.hex;
import static org.sintra.crypto.internal.Fixtures.text;
import static org.sintra.crypto.internal.Fixtures.vectors;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bouncycastle.math.ec.ECPoint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.crypto.SigningKey;
import org.sintra.crypto.VerifyingKey;

class VectorsTest {
    @Test
    void ed25519FollowsRfc8032() throws Exception {
        for (JsonObject vector : cases(vectors("rfc8032/ed25519.json"))) {
            SigningKey key = SigningKey.decode(hex(vector, "secret_key"));
            VerifyingKey published = VerifyingKey.decode(hex(vector, "public_key"));

            assertThat(key.verifyingKey().encode()).isEqualTo(hex(vector, "public_key"));
            assertThat(key.sign(hex(vector, "message"))).isEqualTo(hex(vector, "signature"));
            assertThat(published.verify(hex(vector, "message"), hex(vector, "signature")))
                    .isTrue();
        }
    }

    @Test
    void hashingToTheCurveFollowsRfc9380() throws IOException {
        JsonObject suite = vectors("rfc9380/P256_XMD_SHA-256_SSWU_RO.json").getAsJsonObject();
        Function<byte[], ECPoint> hash = P256.hashToPoint(text(suite, "dst"));
        for (JsonObject vector : cases(suite.get("vectors"))) {
            ECPoint point = hash.apply(text(vector, "msg").getBytes(UTF_8));

            assertThat(point.getAffineXCoord().getEncoded()).isEqualTo(hex(vector.getAsJsonObject("P"), "x"));
            assertThat(point.getAffineYCoord().getEncoded()).isEqualTo(hex(vector.getAsJsonObject("P"), "y"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"38", "256"})
    void expandingAMessageFollowsRfc9380(String domainBytes) throws IOException {
        JsonObject suite = vectors("rfc9380/expand_message_xmd_SHA256_" + domainBytes + ".json")
                .getAsJsonObject();
        byte[] given = text(suite, "DST").getBytes(UTF_8);
        // Section 5.3.3 has the caller shorten a long tag. The schemes here have none.
        byte[] domain = given.length > 255 ? Hashes.sha256(concat("H2C-OVERSIZE-DST-".getBytes(UTF_8), given)) : given;
        for (JsonObject vector : cases(suite.get("tests"))) {
            int length = Integer.decode(text(vector, "len_in_bytes"));

            assertThat(Hashes.expand(text(vector, "msg").getBytes(UTF_8), domain, length))
                    .isEqualTo(hex(vector, "uniform_bytes"));
        }
    }

    @Test
    void proofsOfEqualLogarithmsFollowRfc9497() throws IOException {
        JsonObject suite = vectors("rfc9497/voprf_P256-SHA256.json").getAsJsonObject();
        byte[] context = "OPRFV1-\1-P256-SHA256".getBytes(UTF_8);
        BigInteger secret = new BigInteger(1, hex(suite, "skSm"));
        List<JsonObject> vectors = cases(suite.get("vectors"));
        assertThat(vectors).anyMatch(vector -> points(vector, "BlindedElement").size() > 1);
        for (JsonObject vector : vectors) {
            EqualLogarithms statement = new EqualLogarithms(
                    context,
                    points(suite, "pkSm").get(0),
                    points(vector, "BlindedElement"),
                    points(vector, "EvaluationElement"));
            JsonObject proof = vector.getAsJsonObject("Proof");

            assertThat(statement.prove(secret, new BigInteger(1, hex(proof, "r"))))
                    .isEqualTo(hex(proof, "proof"));
            assertThat(statement.verify(hex(proof, "proof"))).isTrue();
        }
    }

    private static List<ECPoint> points(JsonObject object, String field) {
        return Stream.of(text(object, field).split(",", -1))
                .map(point ->
                        P256.decodePoint(HexFormat.of().parseHex(point), 0).orElseThrow())
                .toList();
    }
}
