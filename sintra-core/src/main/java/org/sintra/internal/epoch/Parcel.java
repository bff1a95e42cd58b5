package org.sintra.internal.epoch;

import java.util.Optional;
import org.sintra.crypto.internal.ExchangeKey;
import org.sintra.internal.keys.Commitments;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** Secrets about a sharing, sealed to one party. It is the body of a part, and a peer's help with a recovery. */
public record Parcel(Hash sharing, int recipient, Optional<Bytes> commitments, Bytes sealed) {
    private static final String DOMAIN = "SINTRA-V01-Parcel";

    /** The commitments go with it if its recipient may lack them. */
    public static Parcel seal(
            Commitments commitments, boolean isIncluded, int recipient, byte[] key, Encoder secrets, Seed seed) {
        byte[] sealed = ExchangeKey.seal(
                key, context(commitments.hash(), recipient), secrets.toBytes().unwrap(), seed.bytes("parcel"));
        return new Parcel(
                commitments.hash(),
                recipient,
                isIncluded ? Optional.of(commitments.encode()) : Optional.empty(),
                Bytes.wrap(sealed));
    }

    public static Parcel read(Decoder in) throws MalformedException {
        return new Parcel(
                in.hash(),
                in.number(Limits.MAX_PARTIES - 1),
                in.flag() ? Optional.of(in.bytes(Notice.MAX_BODY_BYTES)) : Optional.empty(),
                in.bytes(Notice.MAX_BODY_BYTES));
    }

    public Encoder write(Encoder out) {
        out.hash(sharing).number(recipient).flag(commitments.isPresent());
        return commitments.map(out::bytes).orElse(out).bytes(sealed);
    }

    /** Those that it carries, if they are the sharing's. */
    public Optional<Commitments> checkedCommitments() {
        return commitments
                .filter(encoded -> encoded.hash().equals(sharing))
                .flatMap(encoded -> Decoder.attempt(encoded, Commitments::read))
                .filter(read -> read.hash().equals(sharing));
    }

    <T> Optional<T> open(int self, ExchangeKey key, Decoder.Reader<T> reader) {
        return key.open(context(sharing, self), sealed.unwrap())
                .flatMap(secrets -> Decoder.attempt(Bytes.wrap(secrets), reader));
    }

    private static byte[] context(Hash sharing, int recipient) {
        return new Encoder()
                .text(DOMAIN)
                .hash(sharing)
                .number(recipient)
                .toBytes()
                .unwrap();
    }
}
