package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.hash.HashCode;
import com.google.common.net.HostAndPort;
import java.security.SecureRandom;
import java.security.interfaces.RSAPublicKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sintra.crypto.VerifyingKey;
import org.sintra.crypto.internal.rsa.Shares;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.Lineup;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Encryptor;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;

/** A group in one epoch, as anyone may know it: its spec and its public keys. Immutable and thread-safe. */
public final class PublicGroup {
    private static final String FINGERPRINT_DOMAIN = "SINTRA-V01-GroupFingerprint";

    private final GroupSpec spec;
    private final PublicKeys keys;
    private final Hash id;
    private final GroupVerifier verifier;

    /** The spec may be that of another term. Its settings are kept, and its parties are those of the keys' latest epoch. */
    public PublicGroup(GroupSpec spec, PublicKeys keys) {
        this.spec = inTermOf(spec, keys.lineage());
        checkArgument(keys.conflictWith(this.spec).isEmpty(), "the keys were dealt for another group");
        this.keys = keys;
        this.id = keys.lineage().id();
        this.verifier = new GroupVerifier(keys, id);
    }

    public GroupSpec spec() {
        return spec;
    }

    public PublicKeys keys() {
        return keys;
    }

    public Epoch epoch() {
        return keys.lineage().latest();
    }

    public Verifier verifier() {
        return verifier;
    }

    /** The group in an earlier epoch. It can check signatures and certificates, but no shares, and may not know the addresses. */
    public PublicGroup at(long number) {
        return number == epoch().number()
                ? this
                : new PublicGroup(spec, new PublicKeys(keys.lineage().upTo(number), keys.commitments()));
    }

    /** Where the channels went on when this term began. */
    public List<Ending> endings() {
        return keys.lineage().handover().map(Epoch.Handover::endings).orElse(List.of());
    }

    /** By party. */
    public List<VerifyingKey> partyKeys() {
        return epoch().keys().stream().map(PartyKey::verifying).toList();
    }

    /** Those that the dealer knew, by name. */
    public Map<String, VerifyingKey> clients() {
        return keys.lineage().charter().clients();
    }

    /** The signing service's key, if the group has one. */
    public Optional<RSAPublicKey> signingKey() {
        return spec.signing()
                ? Optional.of(keys.commitments().rsa(Role.SIGNING).modulus().publicKey())
                : Optional.empty();
    }

    /** What checks and combines the signing service's shares. The keys must be {@linkplain PublicKeys#isComplete complete}. */
    public Shares signingShares() {
        return verifier.rsa(Role.SIGNING);
    }

    /** Likewise for the site key. */
    public Shares siteShares() {
        return verifier.rsa(Role.SITE);
    }

    /** This holds in every epoch, and takes nothing but the key's modulus. */
    public boolean isSiteSignature(HashCode digest, Bytes signature) {
        return keys.commitments().rsa(Role.SITE).modulus().verify(digest, signature.unwrap());
    }

    public Encryptor encryptor(SecureRandom random) {
        return (label, plaintext) -> {
            var made = verifier.cipher().encrypt(label.bytes().unwrap(), plaintext.unwrap(), random);
            return new Ciphertext(
                    Bytes.wrap(made.header()), Bytes.wrap(made.body(), new Hash(Bytes.wrap(made.bodyDigest()))));
        };
    }

    /**
     * The same in every epoch, and named in everything that is signed or hashed. It leaves out what an operator may change, so
     * certificates outlive a move to another address.
     */
    public Hash id() {
        return id;
    }

    /** Covers all that parties must agree on to work together: the epoch, the group's settings and the addresses. */
    public Hash fingerprint() {
        return Hash.of(new Encoder()
                .text(FINGERPRINT_DOMAIN)
                .hash(epoch().hash())
                .flag(spec.fastPath())
                .flag(spec.tls())
                .text(spec.durability().name())
                .number(spec.retentionBytes())
                .list(spec.parties(), (party, out) -> out.text(party.address().toString()))
                .toBytes());
    }

    @Override
    public String toString() {
        return spec.name() + " (" + id + ")";
    }

    GroupVerifier groupVerifier() {
        return verifier;
    }

    /** The dealer's epoch names no addresses, so a party that has been replaced since gets one that leads nowhere. */
    static GroupSpec inTermOf(GroupSpec spec, Lineage lineage) {
        Epoch epoch = lineage.latest();
        if (spec.term() == epoch.term()) {
            return spec;
        }
        Lineup lineup = lineage.handover()
                .map(Epoch.Handover::lineup)
                .orElseGet(() -> new Lineup(
                        epoch.faults(),
                        epoch.names().stream()
                                .map(name -> new Lineup.Seat(name, HostAndPort.fromParts("unknown.invalid", 1)))
                                .collect(toImmutableList())));
        return spec.inTerm(epoch.term(), lineup);
    }
}
