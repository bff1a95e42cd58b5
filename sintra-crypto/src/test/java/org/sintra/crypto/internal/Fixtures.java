package org.sintra.crypto.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.primitives.Longs;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Inputs for the tests: seeded randomness, spoiled encodings and the published vectors. */
public final class Fixtures {
    private Fixtures() {}

    public static SecureRandom seeded(long seed) {
        try {
            SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
            random.setSeed(Longs.toByteArray(seed));
            return random;
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    /** The bytes cut at every length, with one more, and with a bit changed in each place. */
    public static List<byte[]> spoiled(byte[] good) {
        List<byte[]> spoiled = new ArrayList<>();
        for (int i = 0; i < good.length; i++) {
            spoiled.add(Arrays.copyOf(good, i));
            spoiled.add(with(good, i, good[i] ^ (1 << (i % 8))));
        }
        spoiled.add(Arrays.copyOf(good, good.length + 1));
        return spoiled;
    }

    public static byte[] with(byte[] bytes, int index, int value) {
        byte[] changed = bytes.clone();
        changed[index] = (byte) value;
        return changed;
    }

    /** Reads a file of vectors, or skips the test if their folder is absent. */
    public static JsonElement vectors(String file) throws IOException {
        String folder = System.getProperty("sintra.vectors");
        assumeTrue(folder != null && Files.isDirectory(Path.of(folder)), "no test vectors at " + folder);
        return JsonParser.parseString(Files.readString(Path.of(folder, file)));
    }

    public static List<JsonObject> cases(JsonElement array) {
        assertThat(array.getAsJsonArray()).isNotEmpty();
        return array.getAsJsonArray().asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    public static String text(JsonObject object, String field) {
        return object.get(field).getAsString();
    }

    public static byte[] hex(JsonObject object, String field) {
        return HexFormat.of().parseHex(text(object, field).replace("0x", ""));
    }
}
