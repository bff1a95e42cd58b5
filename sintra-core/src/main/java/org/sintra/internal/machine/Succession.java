package org.sintra.internal.machine;

import java.util.List;
import java.util.Optional;
import java.util.Set;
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
     * @param staying those of them who have been members ever since, and not merely have a namesake now
     */
    record Former(List<String> names, int faults, int self, Set<String> staying) {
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

    /** What takes the place of all that the party said in an earlier term. A channel has no ending if it was unused, closed or aborted. */
    List<Word<M>> carry(List<M> said, Former former, Keyring keyring, Optional<Ending> ending);
}
