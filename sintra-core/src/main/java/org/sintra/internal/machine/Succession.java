package org.sintra.internal.machine;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.wire.Bytes;

/** How one kind of channel outlives a term. All of it is pure. */
public interface Succession<M> {
    /** A message and its recipient, as {@link Host#say} takes them. */
    record Word<M>(int recipient, M message) {}

    /**
     * The term in which the party last spoke on the channel.
     *
     * @param names none if it has never done so
     * @param self its index then, or −1
     */
    record Former(List<String> names, int faults, int self) {
        public Optional<Quorums> quorums() {
            return names.isEmpty() ? Optional.empty() : Optional.of(new Quorums(names.size(), faults));
        }
    }

    /**
     * The evidence for a {@link Claim}, from what the party has said in this term. It is present if the party has taken part
     * in a step that a delivery needs, and only if t+1 honest parties have the channel in their journals.
     *
     * @param start where the channel began in this term, if it has an earlier one
     */
    Optional<Bytes> evidence(List<M> said, Verifier verifier, Optional<Ending> start);

    /** What takes the place of all that the party said in an earlier term. */
    List<Word<M>> carry(List<M> said, Former former, Keyring keyring, Ending ending);
}
