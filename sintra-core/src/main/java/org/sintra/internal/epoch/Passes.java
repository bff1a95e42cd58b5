package org.sintra.internal.epoch;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Map;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.Identity;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

/** Proves to a contact that an {@link Inquiry} is this party's, and checks theirs, under keys that each pair has in common in one epoch. */
final class Passes {
    private static final String DOMAIN = "SINTRA-V01-Inquiry";

    private final Identity own;
    private final long epoch;
    private final byte[] context;
    private final Map<PartyKey, HashFunction> macs = new HashMap<>();

    Passes(Identity own, Epoch epoch) {
        this.own = own;
        this.epoch = epoch.number();
        this.context = new Encoder().text(DOMAIN).hash(epoch.hash()).toBytes().unwrap();
    }

    boolean isOf(Identity identity, Epoch other) {
        return own.key().equals(identity.key()) && epoch == other.number();
    }

    Inquiry proven(PartyKey callee, Inquiry inquiry) {
        return inquiry.withProof(Bytes.wrap(proofOf(callee, inquiry)));
    }

    boolean isFrom(PartyKey caller, Inquiry inquiry) {
        return MessageDigest.isEqual(proofOf(caller, inquiry), inquiry.proof().unwrap());
    }

    private byte[] proofOf(PartyKey other, Inquiry inquiry) {
        return macs.computeIfAbsent(
                        other, unused -> Hashing.hmacSha256(own.exchange().pairKey(other.exchange(), context)))
                .hashBytes(inquiry.withProof(Bytes.EMPTY).encode().unwrap())
                .asBytes();
    }
}
