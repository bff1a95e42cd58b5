package org.sintra.service.internal.protocol;

import static com.google.common.base.Preconditions.checkArgument;

import java.security.InvalidKeyException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.sintra.crypto.VerifyingKey;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/** The public key that a client or a party is known by. It may be no point of the curve. */
public record Key(Bytes bytes) implements Comparable<Key> {
    public static final int BYTES = 32;

    public static Key of(VerifyingKey key) {
        return new Key(Bytes.wrap(key.encode()));
    }

    public static Key read(Decoder in) throws MalformedException {
        return new Key(in.fixed(BYTES));
    }

    /** Reads what {@link #toString} gives, and refuses all else with an {@link IllegalArgumentException}. */
    public static Key parse(String text) {
        checkArgument(
                text.strip().matches("\\p{XDigit}{64}"),
                "a client's key has 64 hexadecimal digits; %s is none",
                Printable.quoted(text));
        Key key = new Key(Bytes.wrap(HexFormat.of().parseHex(text.strip())));
        checkArgument(key.verifying().isPresent(), "%s is no Ed25519 key; it may be mistyped", key);
        return key;
    }

    public Optional<VerifyingKey> verifying() {
        try {
            return Optional.of(VerifyingKey.decode(bytes.unwrap()));
        } catch (InvalidKeyException e) {
            return Optional.empty();
        }
    }

    public Encoder write(Encoder out) {
        return out.fixed(bytes);
    }

    @Override
    public int compareTo(Key other) {
        return Arrays.compare(bytes.unwrap(), other.bytes.unwrap());
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes.unwrap());
    }
}
