package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;

import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import org.sintra.crypto.VerifyingKey;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Encryptor;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;

/** A group as anyone may know it: its spec, and the public keys that were dealt for it. Immutable and thread-safe. */
public final class PublicGroup {
    private static final String FINGERPRINT_DOMAIN = "SINTRA-V01-GroupFingerprint";

    private final GroupSpec spec;
    private final PublicKeys keys;
    private final Hash id;
    private final GroupVerifier verifier;

    PublicGroup(GroupSpec spec, PublicKeys keys) {
        checkArgument(keys.conflictWith(spec).isEmpty(), "the keys were dealt for another group");
        this.spec = spec;
        this.keys = keys;
        this.id = keys.id();
        this.verifier = new GroupVerifier(spec.quorums(), keys, id);
    }

    public GroupSpec spec() {
        return spec;
    }

    public Verifier verifier() {
        return verifier;
    }

    /** By party. */
    public List<VerifyingKey> partyKeys() {
        return keys.verifyingKeys();
    }

    /** Those that the dealer knew, by name. */
    public Map<String, VerifyingKey> clients() {
        return keys.clients();
    }

    public Encryptor encryptor(SecureRandom random) {
        return (label, plaintext) -> {
            var made = keys.cipher().encrypt(label.bytes().unwrap(), plaintext.unwrap(), random);
            return new Ciphertext(
                    Bytes.wrap(made.header()), Bytes.wrap(made.body(), new Hash(Bytes.wrap(made.bodyDigest()))));
        };
    }

    /**
     * Covers the group's name, t, the parties' names in order and all public keys. Everything signed or hashed names it.
     * It leaves out what an operator may change, so certificates outlive a move to another address.
     */
    public Hash id() {
        return id;
    }

    /** Covers all that parties must agree on to work together: the id, the group's settings and the addresses. */
    public Hash fingerprint() {
        return Hash.of(new Encoder()
                .text(FINGERPRINT_DOMAIN)
                .hash(id)
                .flag(spec.fastPath())
                .text(spec.durability().name())
                .number(spec.retentionBytes())
                .list(spec.parties(), (party, out) -> out.text(party.address().toString()))
                .toBytes());
    }

    @Override
    public String toString() {
        return spec.name() + " (" + id + ")";
    }

    PublicKeys keys() {
        return keys;
    }

    Keyring keyringOf(SecretKeys secrets) {
        return new PartyKeyring(verifier, keys.rsa().signers(secrets.rsaShares()), secrets);
    }
}
