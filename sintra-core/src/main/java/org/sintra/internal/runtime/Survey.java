package org.sintra.internal.runtime;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Claim;
import org.sintra.internal.machine.Message;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/**
 * The channels in a party's journal.
 *
 * @param known all of them, even those that are closed or aborted
 * @param claims those in which something may have been delivered in this term
 */
public record Survey(Set<ChannelId> known, List<Claim> claims) {
    /** Reads every channel's live records, which blocks. */
    static Survey of(Journal journal, Footing footing, Function<ChannelId, Blueprint<?, ?>> standIns)
            throws IOException {
        Set<ChannelId> known = new TreeSet<>();
        Map<ChannelId, Claim> claims = new TreeMap<>();
        for (Hash name : journal.names()) {
            Optional<Notes> notes = Notes.ofChannel(journal, name);
            if (notes.isPresent()) {
                Note.Opened opened = notes.get().opening().orElseThrow();
                ChannelId channel = new ChannelId(opened.id(), opened.kind());
                known.add(channel);
                if (opened.term() == footing.verifier().term() && !notes.get().isAborted()) {
                    evidence(standIns.apply(channel), notes.get(), footing, channel)
                            .ifPresent(evidence -> claims.put(channel, new Claim(channel, evidence)));
                }
            }
        }
        return new Survey(known, List.copyOf(claims.values()));
    }

    private static <M extends Message> Optional<Bytes> evidence(
            Blueprint<M, ?> blueprint, Notes notes, Footing footing, ChannelId channel) throws IOException {
        List<M> said = Lists.transform(notes.decode(blueprint), Recollection.Said::message);
        return blueprint.succession().orElseThrow().evidence(said, footing.verifier(), footing.endingOf(channel));
    }
}
