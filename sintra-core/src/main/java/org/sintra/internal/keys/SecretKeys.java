package org.sintra.internal.keys;

import java.util.Optional;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * All that one party alone may know.
 *
 * @param journalNumber what its journal is marked with, since its index may change
 * @param epoch the one that it is in; or if it has left, its last
 * @param stake absent if it is no member: not yet, or not any more
 * @param agenda what it has stored on the way to the next epoch
 */
public record SecretKeys(
        Hash group,
        String name,
        int journalNumber,
        long epoch,
        Identity identity,
        Optional<Stake> stake,
        Doubt doubt,
        Bytes agenda) {
    static SecretKeys decode(Decoder in) throws MalformedException {
        return new SecretKeys(
                in.hash(),
                in.text(Limits.MAX_ID_BYTES),
                in.number(Integer.MAX_VALUE),
                in.number(),
                new Identity(Seed.read(in)),
                in.flag() ? Optional.of(Stake.read(in)) : Optional.empty(),
                Doubt.read(in),
                in.bytes(KeyFile.MAX_BYTES));
    }

    byte[] encode() {
        Encoder out = identity.write(new Encoder()
                        .hash(group)
                        .text(name)
                        .number(journalNumber)
                        .number(epoch))
                .flag(stake.isPresent());
        stake.ifPresent(present -> present.write(out));
        return doubt.write(out).bytes(agenda).toBytes().unwrap();
    }

    public SecretKeys withAgenda(Bytes other) {
        return new SecretKeys(group, name, journalNumber, epoch, identity, stake, doubt, other);
    }

    public SecretKeys withDoubt(Doubt other) {
        return new SecretKeys(group, name, journalNumber, epoch, identity, stake, other, agenda);
    }

    public SecretKeys movedTo(long next, Identity nextIdentity, Optional<Stake> nextStake) {
        Doubt left = nextIdentity.key().equals(identity.key()) ? doubt : doubt.afterRenewalIn(epoch);
        return new SecretKeys(group, name, journalNumber, next, nextIdentity, nextStake, left, agenda);
    }

    /** Its index in its epoch, or −1 for a newcomer. */
    public int indexIn(Lineage lineage) {
        return lineage.at(epoch).keys().indexOf(identity.key());
    }

    /** Whether these are the secrets of a party or a newcomer in one of the epochs. */
    boolean match(Lineage lineage) {
        return epoch <= lineage.latest().number()
                && stake.stream()
                        .allMatch(held -> indexIn(lineage) >= 0
                                && held.commitments()
                                        .hash()
                                        .equals(lineage.at(epoch).commitments())
                                && held.isOf(indexIn(lineage)));
    }

    @Override
    public String toString() {
        return "SecretKeys[of " + Printable.quoted(name) + "]";
    }
}
