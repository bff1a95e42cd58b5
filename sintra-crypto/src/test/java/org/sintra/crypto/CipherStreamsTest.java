package org.sintra.crypto;

import static com.google.common.primitives.Bytes.concat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.crypto.AEADBadTagException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.crypto.ThresholdCipher.Header;
import org.sintra.crypto.internal.ChunkedBody;
import org.sintra.crypto.internal.Fixtures;
import org.sintra.crypto.internal.Hashes;

class CipherStreamsTest {
    private static final byte[] LABEL = {};
    private static final int CHUNK = ChunkedBody.CHUNK_BYTES;
    private static final int SEALED = CHUNK + ChunkedBody.TAG_BYTES;

    private final ThresholdCipher.Dealing dealing = ThresholdCipher.deal(1, 1, Fixtures.seeded(1));
    private final ThresholdCipher cipher = dealing.cipher();

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1023, 1025, CHUNK - 1, CHUNK, CHUNK + 1, 3 * CHUNK, (1 << 20) + 8})
    void streamsAndArraysHaveOneFormat(int size) throws Exception {
        byte[] plaintext = plaintext(size);
        Ciphertext whole = cipher.encrypt(LABEL, plaintext, Fixtures.seeded(2));
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        ByteArrayOutputStream opened = new ByteArrayOutputStream();

        Header header = cipher.encrypt(LABEL, trickle(plaintext), body, Fixtures.seeded(2));
        keyOf(whole).decrypt(trickle(whole.body()), opened);

        assertThat(header.encode()).isEqualTo(whole.header());
        assertThat(body.toByteArray()).isEqualTo(whole.body()).hasSizeLessThanOrEqualTo(size + 1057);
        assertThat(ThresholdCipher.bodyBytes(size)).isEqualTo(body.size());
        assertThat(opened.toByteArray()).isEqualTo(plaintext);
        assertThat(keyOf(whole).decrypt(whole.body())).contains(plaintext);
    }

    /** The key is made to name each spoiled body, so that the chunks' tags alone must refuse it. */
    @ParameterizedTest
    @ValueSource(ints = {2 * CHUNK, 2 * CHUNK + 5})
    void aCutExtendedReorderedOrChangedStreamIsDetected(int size) {
        byte[] plaintext = plaintext(size);
        Ciphertext ciphertext = cipher.encrypt(LABEL, plaintext, Fixtures.seeded(2));
        byte[] key = rawKey(keyOf(ciphertext));
        byte[] body = ciphertext.body();
        byte[] tag = Arrays.copyOf(body, 1);
        byte[] first = Arrays.copyOfRange(body, 1, 1 + SEALED);
        byte[] second = Arrays.copyOfRange(body, 1 + SEALED, 1 + 2 * SEALED);
        byte[] last = Arrays.copyOfRange(body, 1 + 2 * SEALED, body.length);
        List<byte[]> spoiled = new ArrayList<>(List.of(
                concat(tag, second, first, last),
                concat(tag, first, last),
                concat(tag, second, last),
                concat(tag, first, first, second, last),
                concat(body, new byte[1]),
                concat(body, last),
                concat(body, body)));
        for (int place : List.of(0, 1, 16, 17, SEALED, SEALED + 1, SEALED + 17, 2 * SEALED + 1, body.length - 1)) {
            spoiled.add(Arrays.copyOf(body, place));
            spoiled.add(Fixtures.with(body, place, body[place] ^ 1));
        }

        for (byte[] bytes : spoiled) {
            BodyKey naming = new BodyKey(key, Hashes.sha256(bytes));
            ByteArrayOutputStream written = new ByteArrayOutputStream();
            assertThatThrownBy(() -> naming.decrypt(trickle(bytes), written)).isInstanceOf(AEADBadTagException.class);
            assertThat(written.toByteArray()).isEqualTo(Arrays.copyOf(plaintext, written.size()));
            assertThat(naming.decrypt(bytes)).isEmpty();
        }
    }

    @Test
    void whoKnowsTheKeyCannotSwapTheBody() throws Exception {
        BodyKey key = keyOf(cipher.encrypt(LABEL, plaintext(10), Fixtures.seeded(2)));
        ByteArrayOutputStream forged = new ByteArrayOutputStream();
        ChunkedBody.seal(rawKey(key), trickle(new byte[10]), forged);
        ByteArrayOutputStream written = new ByteArrayOutputStream();

        assertThatThrownBy(() -> key.decrypt(trickle(forged.toByteArray()), written))
                .hasMessage("the body is not the one that its header names");
        assertThat(written.size()).isZero();
    }

    @Test
    void aStreamOf320MegabytesPassesThroughAHeapOf64(@TempDir Path dir) throws Exception {
        Path log = dir.resolve("log");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LargeStream.class.getName(),
                        dir.resolve("body").toString(),
                        "320000000")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(child.waitFor()).as(Files.readString(log)).isZero();
        } finally {
            child.destroyForcibly();
        }
        assertThat(log).content().contains("320000000 bytes came back");
    }

    private BodyKey keyOf(Ciphertext ciphertext) {
        Header header = cipher.verifyCiphertext(LABEL, ciphertext.header(), ciphertext.body())
                .orElseThrow();
        return cipher.combine(header, List.of(cipher.release(dealing.keys().get(0), header)));
    }

    private static byte[] rawKey(BodyKey key) {
        return Arrays.copyOfRange(key.encode(), 1, 1 + ChunkedBody.KEY_BYTES);
    }

    private static byte[] plaintext(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    /** Gives less than it is asked for, as a pipe does. */
    private static InputStream trickle(byte[] bytes) {
        return new FilterInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return super.read(into, offset, Math.min(length, 777));
            }
        };
    }
}
