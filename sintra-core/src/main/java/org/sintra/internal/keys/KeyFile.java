package org.sintra.internal.keys;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * The files of keys, and the envelope that they share: a magic line, the format version, the body after its length,
 * and the SHA-256 of all that. Versions differ in the body alone, so any release can tell a newer file from a damaged
 * one.
 */
public enum KeyFile {
    PUBLIC("public.keys", "SINTRA public keys", 1),
    SECRET("secret.keys", "SINTRA secret keys", 1),

    /** Stands in for {@link #SECRET}, and holds it under a passphrase. */
    LOCKED("secret.keys", "SINTRA locked keys", 1),
    CLIENT("client.keys", "SINTRA client keys", 1),
    WITNESS("witness.keys", "SINTRA witness keys", 1);

    /** Room for a full {@link Lineage}, and for all the parts that the largest group deals with the largest keys. */
    static final int MAX_BYTES = 64 << 20;

    private final String fileName;
    private final String title;

    private final int version;

    KeyFile(String fileName, String title, int version) {
        this.fileName = fileName;
        this.title = title;
        this.version = version;
    }

    public Path in(Path folder) {
        return folder.resolve(fileName);
    }

    /** The file's content for this body. */
    public byte[] seal(byte[] body) {
        Encoder out = new Encoder().fixed(magic()).number(version).bytes(Bytes.wrap(body));
        return out.hash(Hash.of(out.toBytes())).toBytes().unwrap();
    }

    /** Whether the folder's file begins as this kind does. */
    boolean isIn(Path folder) throws IOException {
        byte[] content = readBounded(in(folder));
        return Arrays.equals(Arrays.copyOf(content, magic().size()), magic().unwrap());
    }

    public <T> T read(Path folder, Decoder.Reader<T> bodyReader) throws IOException {
        return parse(in(folder), readBounded(in(folder)), bodyReader);
    }

    /** Reads content that came from that file. */
    <T> T parse(Path file, byte[] content, Decoder.Reader<T> bodyReader) throws IOException {
        int compared = Math.min(content.length, magic().size());
        if (!Arrays.equals(content, 0, compared, magic().unwrap(), 0, compared)) {
            throw Problems.at(file, "this is not a file of " + title + ", or its start is damaged");
        }
        try {
            return Decoder.decode(open(file, content), bodyReader);
        } catch (MalformedException e) {
            throw Problems.at(file, "the file is damaged (" + e.getMessage() + "); restore it from a copy");
        }
    }

    private Bytes open(Path file, byte[] content) throws IOException, MalformedException {
        Decoder in = new Decoder(Bytes.wrap(content));
        in.fixed(magic().size());
        long found = in.number();
        Bytes body = in.bytes(MAX_BYTES);
        Hash actual = Hash.of(Bytes.wrap(Arrays.copyOf(content, in.offset())));
        if (!in.hash().equals(actual)) {
            throw new MalformedException("the checksum does not match");
        }
        in.end();
        if (found > version) {
            throw Problems.at(
                    file,
                    "the file has format version %s, but this release reads only %s; use a newer SINTRA"
                            .formatted(found, version));
        }
        if (found != version) {
            throw new MalformedException("there is no format version " + found);
        }
        return body;
    }

    private Bytes magic() {
        return Bytes.utf8(title + "\n");
    }

    private static byte[] readBounded(Path file) throws IOException {
        // Opening a pipe would wait for a writer.
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw Problems.at(file, "this is not a regular file");
        }
        byte[] content;
        try (InputStream in = Files.newInputStream(file)) {
            content = Files.size(file) > MAX_BYTES ? null : in.readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            throw Problems.at(file, "cannot be read", e);
        }
        if (content == null || content.length > MAX_BYTES) {
            throw Problems.at(file, "the file is larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
        return content;
    }
}
