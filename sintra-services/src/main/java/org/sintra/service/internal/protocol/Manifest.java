package org.sintra.service.internal.protocol;

import com.google.common.collect.Comparators;
import java.util.Comparator;
import java.util.List;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.machine.Stamped;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * Describes a snapshot, so that each of its chunks can be checked alone.
 *
 * @param position the first position of the channel that the snapshot does not cover
 * @param signatures by rising party. Those of t+1 parties in one epoch are its certificate. A snapshot at the start of a term has none
 */
public record Manifest(long position, long size, int chunkBytes, List<Hash> chunks, List<Signature> signatures) {
    /** With its epoch. */
    static final int SIGNATURE_BYTES = 9 + PartyKey.SIGNATURE_BYTES;

    public record Signature(int party, Bytes bytes) {}

    public static Manifest read(Decoder in, int parties) throws MalformedException {
        Manifest manifest = new Manifest(
                in.number(),
                in.number(),
                in.number(ServiceLimits.CHUNK_BYTES),
                in.list(1, ServiceLimits.MAX_CHUNKS, Decoder::hash),
                in.list(0, parties, each -> new Signature(each.number(parties - 1), each.bytes(SIGNATURE_BYTES))));
        long last = manifest.size - manifest.offsetOf(manifest.chunks.size() - 1);
        if (last <= 0 || last > manifest.chunkBytes) {
            throw new MalformedException("a snapshot's chunks do not add up to its size");
        }
        return manifest;
    }

    public Encoder write(Encoder out) {
        return writeContent(out)
                .list(
                        signatures,
                        (signature, each) -> each.number(signature.party()).bytes(signature.bytes()));
    }

    public Hash digest() {
        return Hash.of(writeContent(new Encoder()).toBytes());
    }

    public Manifest signedBy(List<Signature> others) {
        return new Manifest(position, size, chunkBytes, chunks, others);
    }

    public boolean isCertified(Realm realm) {
        Statement statement = realm.snapshot(position, digest());
        long epoch =
                signatures.isEmpty() ? -1 : Stamped.epochOf(signatures.get(0).bytes());
        if (epoch < 0 || epoch > realm.group().epoch().number()) {
            return false;
        }
        Verifier verifier = realm.group().at(epoch).verifier();
        return signatures.size() == verifier.quorums().oneHonest()
                && Comparators.isInStrictOrder(signatures, Comparator.comparingInt(Signature::party))
                && signatures.stream()
                        .allMatch(each -> Stamped.epochOf(each.bytes()) == epoch
                                && verifier.verifySignature(each.party(), statement, each.bytes()));
    }

    /** The term in which a certified one was signed, or −1 if it has no signatures. */
    public long signingTerm(Realm realm) {
        return signatures.isEmpty()
                ? -1
                : realm.group()
                        .keys()
                        .lineage()
                        .at(Stamped.epochOf(signatures.get(0).bytes()))
                        .term();
    }

    /** Whether it claims to be the state with which a term began. Only those who offer it can vouch for that. */
    public boolean isHandedOver(Realm realm) {
        return signatures.isEmpty() && realm.terms().isStart(position);
    }

    public long offsetOf(int chunk) {
        return (long) chunk * chunkBytes;
    }

    public int sizeOf(int chunk) {
        return (int) Math.min(chunkBytes, size - offsetOf(chunk));
    }

    public boolean isChunk(int chunk, Bytes bytes) {
        return chunk < chunks.size() && Hash.of(bytes).equals(chunks.get(chunk));
    }

    @Override
    public String toString() {
        return "Manifest[position " + position + ", " + size + " bytes]";
    }

    private Encoder writeContent(Encoder out) {
        return out.number(position).number(size).number(chunkBytes).list(chunks, (hash, each) -> each.hash(hash));
    }
}
