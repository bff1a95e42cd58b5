package org.sintra.channel.internal.atomic;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.sintra.channel.internal.atomic.ChannelMessage.InSlot;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.channel.internal.atomic.Kept.Reached;
import org.sintra.channel.internal.atomic.Kept.Remembered;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Leftovers;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Succession;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.multivalued.MultiValuedMessage.InAgreement;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** How an atomic channel outlives a term. It goes on as after a jump to its ending, with fresh lanes. */
record AtomicSuccession(ChannelId channel, int rememberedCiphertexts) implements Succession<ChannelMessage> {
    /** A decision takes the votes of n−t parties, and a party votes only once it has seen a quorum's echoes. */
    @Override
    public Optional<Bytes> evidence(List<ChannelMessage> said, Verifier verifier, Optional<Ending> start) {
        Optional<ChannelState> state = stateIn(said);
        if (state.filter(reached -> reached.isClosed(verifier.quorums())).isPresent()) {
            return start.filter(ending -> !ending.isClosed()).map(ending -> Bytes.EMPTY);
        }
        boolean hasDecided = state.filter(
                        reached -> reached.slot() > start.map(Ending::slot).orElse(0L))
                .isPresent();
        boolean hasVoted = said.stream()
                .anyMatch(message -> message instanceof InSlot part && part.message() instanceof InAgreement);
        return hasDecided || hasVoted ? Optional.of(Bytes.EMPTY) : Optional.empty();
    }

    @Override
    public List<Word<ChannelMessage>> carry(
            List<ChannelMessage> said, Former former, Keyring keyring, Optional<Ending> agreed) {
        Verifier verifier = keyring.verifier();
        Scope scope = channel.id().scope(channel.kind());
        Optional<ChannelState> old = stateIn(said);
        Ending ending = agreed.orElseGet(() -> old.filter(state -> state.slot() > 0)
                .map(state -> forgotten(state, former))
                .orElse(Ending.none(channel)));
        Optional<ChannelState> closed =
                old.filter(state -> state.isClosed(former.quorums().orElseThrow()));
        List<Trail.Stretch> pages = Repeats.pagesOf(ending.recent(), rememberedCiphertexts);
        ChannelState first = ChannelState.beginning(
                verifier,
                scope,
                closed.filter(state -> !ending.isClosed())
                        .map(state -> endingOf(state, former.names(), true, List.of()))
                        .orElse(ending),
                Trail.Stretch.endOf(pages));
        List<Word<ChannelMessage>> words =
                new ArrayList<>(List.of(new Word<>(Host.NOBODY, new Reached(first, first.slot()))));
        pages.forEach(page -> words.add(new Word<>(Host.NOBODY, new Remembered(page))));
        if (!first.isClosed(verifier.quorums())) {
            leftovers(said, old, former.self())
                    .signedAnew(first.counts().get(keyring.self()), keyring, scope)
                    .forEach(batch -> words.add(new Word<>(Host.EVERYONE, new Streamed(batch))));
        }
        return words;
    }

    Ending endingOf(ChannelState state, List<String> names, boolean isClosed, List<Hash> recent) {
        return new Ending(
                channel, isClosed, state.slot(), state.position(), Ending.byName(names, state.counts()), recent);
    }

    /**
     * A channel that has decided a slot and has no ending is closed, or aborted by more than t. Unless this party has seen it close, it
     * cannot tell how much it has missed, and so ends with a gap of one place.
     */
    private Ending forgotten(ChannelState state, Former former) {
        int missed = state.isClosed(former.quorums().orElseThrow()) ? 0 : 1;
        return new Ending(
                channel,
                true,
                state.slot() + missed,
                state.position() + missed,
                Ending.byName(former.names(), state.counts()),
                List.of());
    }

    private static Leftovers leftovers(List<ChannelMessage> said, Optional<ChannelState> old, int self) {
        if (self < 0) {
            return Leftovers.NONE;
        }
        long decided = old.map(state -> state.tips().get(self).number()).orElse(0L);
        NavigableMap<Long, Batch> own = new TreeMap<>();
        for (Streamed streamed : Iterables.filter(said, Streamed.class)) {
            if (streamed.batch().lane() == self && streamed.batch().tip().number() > decided) {
                own.putIfAbsent(streamed.batch().tip().number(), streamed.batch());
            }
        }
        return new Leftovers(
                old.map(state -> state.counts().get(self)).orElse(0L),
                List.copyOf(own.values()),
                old.filter(state -> state.closeVotes().contains(self)).isPresent());
    }

    private static Optional<ChannelState> stateIn(List<ChannelMessage> said) {
        return Streams.findLast(Streams.stream(Iterables.filter(said, Reached.class)))
                .map(Reached::state);
    }
}
