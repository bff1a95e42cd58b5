package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.HashCode;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

/** All that one party needs to take part in one epoch of its group, or to read what it holds once it has left. Immutable and thread-safe. */
public final class Membership {
    private final PublicGroup group;
    private final SecretKeys secrets;
    private final int self;
    private final Keyring keyring;

    /** The group may be in a later epoch than the secrets, which must not be a newcomer's. */
    public Membership(PublicGroup known, SecretKeys secrets) {
        Lineage lineage = known.keys().lineage();
        checkArgument(
                secrets.group().equals(known.id()) && secrets.match(lineage) && secrets.indexIn(lineage) >= 0,
                "the secret keys do not belong to the group");
        this.group = secrets.epoch() == known.epoch().number() && known.keys().isComplete()
                ? known
                : new PublicGroup(
                        known.spec(),
                        new PublicKeys(
                                lineage.upTo(secrets.epoch()),
                                secrets.stake()
                                        .map(Stake::commitments)
                                        .orElse(known.keys().commitments())));
        this.secrets = secrets.withAgenda(Bytes.EMPTY);
        this.self = secrets.indexIn(lineage);
        this.keyring = secrets.stake()
                .<Keyring>map(stake -> new PartyKeyring(
                        group.groupVerifier(), self, secrets.identity().signing(), stake))
                .orElseGet(() -> new EmptyKeyring(self, group.verifier()));
    }

    public PublicGroup group() {
        return group;
    }

    /** This party's index. */
    public int self() {
        return self;
    }

    public String name() {
        return secrets.name();
    }

    public boolean hasLeft() {
        return secrets.stake().isEmpty();
    }

    public SecretKeys secrets() {
        return secrets;
    }

    /** What the party proves itself with in TLS. */
    public SigningKey signingKey() {
        return secrets.identity().signing();
    }

    public Keyring keyring() {
        return keyring;
    }

    /** This party's share of the signing service's signature on the message with this SHA-256. It must not have left. */
    public Bytes signForClient(HashCode digest) {
        return ((PartyKeyring) keyring).signShare(Role.SIGNING, digest);
    }

    /** Likewise under the site key. */
    public Bytes signForSite(HashCode digest) {
        return ((PartyKeyring) keyring).signShare(Role.SITE, digest);
    }

    /**
     * The HMAC-SHA-256 key that this party and that peer have in common in this epoch, and nobody else.
     *
     * @throws IllegalArgumentException unless the index is another party's
     */
    public SecretKey linkKey(int peer) {
        Epoch epoch = group.epoch();
        checkArgument(
                peer >= 0 && peer < epoch.members().size() && peer != self, "party %s is no peer of %s", peer, self);
        Bytes context = new Encoder()
                .hash(epoch.hash())
                .number(Math.min(self, peer))
                .number(Math.max(self, peer))
                .toBytes();
        return new SecretKeySpec(
                secrets.identity().exchange().pairKey(epoch.keyOf(peer).exchange(), context.unwrap()), "HmacSHA256");
    }

    @Override
    public String toString() {
        return name() + " of " + group;
    }
}
