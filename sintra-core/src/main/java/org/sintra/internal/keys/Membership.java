package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;

import javax.crypto.SecretKey;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.machine.Keyring;

/** All that one party needs to take part in its group. Immutable and thread-safe. */
public final class Membership {
    private final PublicGroup group;
    private final SecretKeys secrets;
    private final Keyring keyring;

    Membership(PublicGroup group, SecretKeys secrets) {
        checkArgument(
                secrets.group().equals(group.id()) && secrets.match(group.keys()),
                "the secret keys do not belong to the group");
        this.group = group;
        this.secrets = secrets;
        this.keyring = group.keyringOf(secrets);
    }

    public PublicGroup group() {
        return group;
    }

    /** This party's index. */
    public int self() {
        return secrets.party();
    }

    /** What the party proves itself with in TLS. */
    public SigningKey signingKey() {
        return secrets.signingKey();
    }

    public Keyring keyring() {
        return keyring;
    }

    /**
     * The HMAC-SHA-256 key that this party and that peer have in common, and nobody else.
     *
     * @throws IllegalArgumentException unless the index is another party's
     */
    public SecretKey linkKey(int peer) {
        return secrets.linkKeyFor(peer);
    }

    @Override
    public String toString() {
        return name() + " of " + group;
    }

    String name() {
        return group.spec().parties().get(self()).name();
    }

    SecretKeys secrets() {
        return secrets;
    }
}
