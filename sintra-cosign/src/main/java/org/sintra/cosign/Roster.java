package org.sintra.cosign;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SignatureException;
import java.util.List;
import org.sintra.cosign.internal.files.RosterFile;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/**
 * The witnesses of collective signatures, in order. Every key is a sound point, is listed once, and has a valid proof of possession, so no
 * witness can speak for another. It is immutable and thread-safe.
 */
public final class Roster {
    final Members members;

    Roster(Members members) {
        this.members = members;
    }

    /**
     * Reads and checks a roster file, which takes about as long as one verification for each witness.
     *
     * @throws IOException with one line that names the file, the line and the cause
     */
    public static Roster read(Path file) throws IOException {
        return new Roster(RosterFile.read(List.of(file)));
    }

    /** The number of witnesses, n. They are numbered from 0. */
    public int size() {
        return members.size();
    }

    /**
     * The name of the witness with this index.
     *
     * @throws IllegalArgumentException unless the index is from 0 to n−1
     */
    public String witnessName(int index) {
        return members.nameOf(checkIndex(index));
    }

    /**
     * The witness's BLS key, as a compressed point.
     *
     * @throws IllegalArgumentException unless the index is from 0 to n−1
     */
    public byte[] publicKey(int index) {
        return members.list().get(checkIndex(index)).key().toArray();
    }

    /**
     * The default threshold: 2f+1 of 3f+1 witnesses, and ⌈(n+f+1)/2⌉ in general, where f is the most that are under a third. Any two such
     * sets share an honest witness.
     */
    public int threshold() {
        return members.quorum();
    }

    /** Verifies with the default {@link #threshold}. */
    public void verify(byte[] statement, CollectiveSignature signature) throws SignatureException {
        verify(statement, signature, threshold());
    }

    /**
     * Returns if at least so many witnesses of this roster have signed this statement.
     *
     * @throws SignatureException with the reason, otherwise
     * @throws IllegalArgumentException unless the threshold is from 1 to the size
     */
    public void verify(byte[] statement, CollectiveSignature signature, int threshold) throws SignatureException {
        try {
            signature.content.verify(members, Hash.of(Bytes.wrap(statement)), checkThreshold(threshold));
        } catch (MalformedException e) {
            throw new SignatureException(e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return "Roster[" + size() + " witnesses, " + members.hash() + "]";
    }

    int checkIndex(int index) {
        checkArgument(
                index >= 0 && index < size(),
                "the roster's witnesses are 0 to %s; there is no witness %s",
                size() - 1,
                index);
        return index;
    }

    int checkThreshold(int threshold) {
        checkArgument(
                threshold >= 1 && threshold <= size(), "the threshold must be from 1 to %s, not %s", size(), threshold);
        return threshold;
    }
}
