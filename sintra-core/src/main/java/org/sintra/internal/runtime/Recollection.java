package org.sintra.internal.runtime;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.sintra.internal.journal.Extent;
import org.sintra.internal.journal.InstanceLog;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.journal.Recovered;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;

/** An instance that is ready to be opened: its blueprint, and all that this party has said in it before, in this term. */
public final class Recollection<M extends Message, T extends Machine<M>> {
    record Said<M>(long number, int recipient, M message) {}

    final Blueprint<M, T> blueprint;
    final InstanceLog log;
    final Extent extent;
    final Notes notes;
    final List<Said<M>> said;

    /** Present if the party has lost a journal in which it may have taken part in this instance. */
    final Optional<Bytes> comebackNonce;

    private Recollection(Blueprint<M, T> blueprint, Journal journal, Footing footing) throws IOException {
        InstanceId id = blueprint.id();
        boolean isChannel = blueprint.kind().isChannel();
        checkState(
                journal.peek(Notes.nameOf(id, !isChannel)).isEmpty(),
                "the protocol id %s has been used on this node, %s",
                id,
                isChannel ? "and not for a channel" : "for a channel");
        Recovered recovered = journal.open(Notes.nameOf(id, blueprint.kind()), blueprint.retentionBytes());
        if (Carrying.carryIfDue(blueprint, recovered, usableNotes(blueprint, recovered, footing), footing)) {
            recovered = journal.open(Notes.nameOf(id, blueprint.kind()), blueprint.retentionBytes());
        }
        this.blueprint = blueprint;
        this.log = recovered.log();
        this.extent = recovered.extent();
        this.notes = Notes.of(id, recovered.live());
        this.comebackNonce = journal.rejoin()
                .filter(rejoin -> footing.mayHaveUsed(id, rejoin))
                .map(Journal.Rejoin::nonce);
        this.said = notes.isOfTerm(footing.verifier().term())
                ? notes.decode(blueprint).stream()
                        .map(each -> signedAnew(each, footing))
                        .toList()
                : List.of();
    }

    /**
     * Reads the instance's log, which blocks. A channel's log from an earlier term is brought into this one. The instance must not be open.
     *
     * @throws IllegalStateException if the id was aborted, cut short, or used for another kind of protocol
     */
    public static <M extends Message, T extends Machine<M>> Recollection<M, T> load(
            Blueprint<M, T> blueprint, Journal journal, Footing footing) throws IOException {
        return new Recollection<>(blueprint, journal, footing);
    }

    /** Whether the party may have spoken in it before it lost its journal, and so must not speak now. */
    public boolean startsMute() {
        return comebackNonce.isPresent();
    }

    static IllegalStateException cutShort(InstanceId id) {
        return new IllegalStateException(
                "a change of the group's membership has ended " + id + " before it finished here");
    }

    private static Notes usableNotes(Blueprint<?, ?> blueprint, Recovered recovered, Footing footing)
            throws IOException {
        InstanceId id = blueprint.id();
        Notes notes = Notes.of(id, recovered.live());
        InstanceKind kind = notes.kind().orElse(blueprint.kind());
        long term = footing.verifier().term();
        checkState(!notes.isAborted(), "the protocol id %s has been used on this node, and was aborted", id);
        checkState(
                kind == blueprint.kind(), "the protocol id %s has been used on this node, as %s", id, kind.inWords());
        if (notes.opening().filter(opened -> opened.term() > term).isPresent()) {
            throw new IOException(
                    "the journal of " + id + " is from a later term than secret.keys, which must be an old copy");
        }
        if (!kind.isChannel() && notes.outcome().isEmpty() && (footing.hasLeft() || !notes.isOfTerm(term))) {
            throw cutShort(id);
        }
        return notes;
    }

    /** The journal keeps the old signatures: signing is deterministic, so every start comes to the same new ones. */
    @SuppressWarnings("unchecked") // Each protocol's messages are signed anew as messages of that protocol.
    private Said<M> signedAnew(Said<M> old, Footing footing) {
        Verifier verifier = footing.verifier();
        return verifier.epoch() == verifier.term() || footing.hasLeft() || old.recipient() == Host.NOBODY
                ? old
                : new Said<>(old.number(), old.recipient(), (M) old.message()
                        .signedAnew(footing.keyring(), blueprint.id().scope(blueprint.kind())));
    }
}
