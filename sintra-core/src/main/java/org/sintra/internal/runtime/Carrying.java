package org.sintra.internal.runtime;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.sintra.internal.journal.Change;
import org.sintra.internal.journal.Recovered;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Succession;

/** Brings a channel's log into the present term. Its live records are replaced in one commit, and its history stays. */
final class Carrying {
    private Carrying() {}

    /** Returns whether it has changed the log. */
    static <M extends Message> boolean carryIfDue(
            Blueprint<M, ?> blueprint, Recovered recovered, Notes notes, Footing footing) throws IOException {
        ChannelId channel = new ChannelId(blueprint.id(), blueprint.kind());
        Optional<Ending> ending = footing.endingOf(channel);
        boolean isDue =
                notes.opening().isPresent() ? !notes.isOfTerm(footing.verifier().term()) : ending.isPresent();
        if (!isDue || blueprint.succession().isEmpty()) {
            return false;
        }
        String name = footing.verifier().names().get(footing.keyring().self());
        List<Succession.Word<M>> words = blueprint
                .succession()
                .get()
                .carry(
                        Lists.transform(notes.decode(blueprint), Recollection.Said::message),
                        notes.opening()
                                .map(opened -> new Succession.Former(
                                        opened.parties(),
                                        opened.faults(),
                                        opened.parties().indexOf(name),
                                        footing.membersSince(opened.term())))
                                .orElse(new Succession.Former(List.of(), 0, -1, Set.of())),
                        footing.keyring(),
                        ending);
        List<Change> changes = new ArrayList<>();
        recovered.live().keySet().forEach(number -> changes.add(new Change.Drop(number)));
        long number = notes.nextNumber();
        changes.add(new Change.Keep(
                number++, Note.Opened.of(blueprint, footing.verifier()).encode()));
        for (Succession.Word<M> word : words) {
            changes.add(new Change.Keep(number++, new Note.Said(word.recipient(), word.message()).encode()));
        }
        recovered.log().commit(changes, recovered.extent().oldestPosition());
        return true;
    }
}
