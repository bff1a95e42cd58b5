package org.sintra.crypto;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.ByteSource;
import com.google.common.io.ByteStreams;
import com.google.common.io.CountingOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import org.sintra.crypto.ThresholdCipher.Header;

/** A program that encrypts into a file and decrypts it again. Its arguments are the file and the number of bytes. */
final class LargeStream {
    private LargeStream() {}

    public static void main(String[] args) throws Exception {
        Path file = Path.of(args[0]);
        SecureRandom random = new SecureRandom();
        ThresholdCipher.Dealing dealing = ThresholdCipher.deal(4, 2, random);
        ThresholdCipher cipher = dealing.cipher();
        // No multiple of the chunk size, so that neighbouring chunks differ.
        byte[] block = new byte[100_003];
        random.nextBytes(block);
        InputStream endless =
                ByteSource.concat(Iterables.cycle(ByteSource.wrap(block))).openStream();
        HashingInputStream sent =
                new HashingInputStream(Hashing.sha256(), ByteStreams.limit(endless, Long.parseLong(args[1])));
        Header header;
        try (OutputStream body = Files.newOutputStream(file)) {
            header = cipher.encrypt(new byte[0], sent, body, random);
        }

        BodyKey key = cipher.combine(
                header,
                dealing.keys().stream()
                        .map(party -> cipher.release(party, header))
                        .toList());
        CountingOutputStream counted = new CountingOutputStream(OutputStream.nullOutputStream());
        HashingOutputStream received = new HashingOutputStream(Hashing.sha256(), counted);
        try (InputStream body = Files.newInputStream(file)) {
            key.decrypt(body, received);
        }
        System.out.println(
                counted.getCount() + (received.hash().equals(sent.hash()) ? " bytes came back" : " bytes differ"));
    }
}
