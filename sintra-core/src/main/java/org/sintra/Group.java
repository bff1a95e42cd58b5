package org.sintra;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.security.interfaces.RSAPublicKey;
import java.util.Optional;
import org.sintra.internal.api.Insides;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.machine.Encryptor;
import org.sintra.internal.machine.Verifier;

/**
 * What is public about a group in one epoch: its parties and its public keys. Parties are numbered from 0, as in the
 * group file. It is immutable, holds no secret, and does not follow the group into later epochs.
 */
public final class Group {
    private static final SecureRandom RANDOM = new SecureRandom();

    static {
        Insides.register(Group.class, Verifier.class, Group::verifier);
        Insides.register(Group.class, Encryptor.class, api -> api.group.encryptor(RANDOM));
    }

    private final PublicGroup group;

    Group(PublicGroup group) {
        this.group = group;
    }

    /**
     * Reads the folder {@code public} that the dealer wrote, or any party's folder.
     *
     * @throws IOException with one line that names the cause and the place
     */
    public static Group read(Path folder) throws IOException {
        return new Group(KeyFolders.readPublic(folder));
    }

    /** The name in the group file. Two groups may have the same. */
    public String name() {
        return group.spec().name();
    }

    /** The generation of its keys: 0 for the dealer's, and one more after each refresh or change of membership. */
    public long epoch() {
        return group.epoch().number();
    }

    /** The first epoch with these parties. */
    public long term() {
        return group.epoch().term();
    }

    /**
     * The group as it was in an earlier epoch, for the names of its parties or to check a closing from then.
     *
     * @throws IllegalArgumentException unless the epoch is from 0 to this one
     */
    public Group at(long epoch) {
        checkArgument(
                epoch >= 0 && epoch <= epoch(), "the group's epochs are 0 to %s; there is no epoch %s", epoch(), epoch);
        return new Group(group.at(epoch));
    }

    /** The key of the signing service's signatures, which is the same in every epoch; if the group file has {@code signing = true}. */
    public Optional<RSAPublicKey> signingKey() {
        return group.signingKey();
    }

    /** The number of parties, n. */
    public int size() {
        return group.spec().parties().size();
    }

    /** The number of Byzantine parties that the group tolerates, t. */
    public int faults() {
        return group.spec().faults();
    }

    /**
     * The name of the party with this index.
     *
     * @throws IllegalArgumentException unless the index is from 0 to n−1
     */
    public String partyName(int party) {
        return group.spec().parties().get(checkParty(party)).name();
    }

    @Override
    public String toString() {
        return name();
    }

    Verifier verifier() {
        return group.verifier();
    }

    int checkParty(int party) {
        checkArgument(
                party >= 0 && party < size(),
                "the group's parties are 0 to %s; there is no party %s",
                size() - 1,
                party);
        return party;
    }
}
