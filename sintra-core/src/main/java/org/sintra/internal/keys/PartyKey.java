package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import java.security.InvalidKeyException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sintra.crypto.VerifyingKey;
import org.sintra.crypto.internal.ExchangeKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/** The public keys that are a party's own in one epoch: Ed25519 to sign, and X25519 for links and for what is sealed to it. */
public final class PartyKey {
    public static final int SIGNATURE_BYTES = 64;
    private static final int BYTES = 2 * ExchangeKey.BYTES;

    private final Bytes encoded;

    /** Checking a point is slow, and most keys of a long lineage are never used. */
    private final Supplier<Optional<VerifyingKey>> verifying = Suppliers.memoize(this::decodeVerifying);

    PartyKey(Bytes encoded) {
        this.encoded = encoded;
    }

    /** The result need not be {@linkplain #isSound sound}. */
    public static PartyKey read(Decoder in) throws MalformedException {
        return new PartyKey(in.fixed(BYTES));
    }

    /** Reads what {@link #toString} gives. The message of the {@link IllegalArgumentException} goes on from the text. */
    public static PartyKey parse(String text) {
        checkArgument(
                text.strip().matches("\\p{XDigit}{128}"),
                "is not the 128 hexadecimal digits that 'sintra join' prints");
        PartyKey key = new PartyKey(Bytes.wrap(HexFormat.of().parseHex(text.strip())));
        checkArgument(key.isSound(), "is no key; it may be mistyped");
        return key;
    }

    public Encoder write(Encoder out) {
        return out.fixed(encoded);
    }

    public boolean isSound() {
        return verifying.get().isPresent() && ExchangeKey.isPublicKey(exchange());
    }

    /** The signing half, by which a party is told from the others. */
    public Bytes id() {
        return Bytes.wrap(Arrays.copyOf(encoded.unwrap(), ExchangeKey.BYTES));
    }

    /** Of a sound key. */
    public VerifyingKey verifying() {
        return verifying.get().orElseThrow();
    }

    public byte[] exchange() {
        return Arrays.copyOfRange(encoded.unwrap(), ExchangeKey.BYTES, BYTES);
    }

    public boolean verify(Hash digest, Bytes signature) {
        return verifying
                .get()
                .filter(key -> key.verify(digest.bytes().unwrap(), signature.unwrap()))
                .isPresent();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PartyKey key && encoded.equals(key.encoded);
    }

    @Override
    public int hashCode() {
        return encoded.hashCode();
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(encoded.unwrap());
    }

    private Optional<VerifyingKey> decodeVerifying() {
        try {
            return Optional.of(VerifyingKey.decode(id().unwrap()));
        } catch (InvalidKeyException e) {
            return Optional.empty();
        }
    }
}
