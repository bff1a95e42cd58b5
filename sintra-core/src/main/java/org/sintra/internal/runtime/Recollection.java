package org.sintra.internal.runtime;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sintra.internal.journal.Extent;
import org.sintra.internal.journal.InstanceLog;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.journal.Recovered;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;

/** An instance that is ready to be opened: its blueprint, and all that this party has said in it before. */
public final class Recollection<M extends Message, T extends Machine<M>> {
    record Said<M>(long number, int recipient, M message) {}

    final Blueprint<M, T> blueprint;
    final InstanceLog log;
    final Extent extent;
    final Notes notes;
    final List<Said<M>> said = new ArrayList<>();

    /** Present if the party has lost a journal in which it may have taken part in this instance. */
    final Optional<Bytes> comebackNonce;

    private Recollection(Blueprint<M, T> blueprint, Journal journal, int parties) throws IOException {
        InstanceId id = blueprint.id();
        boolean isChannel = blueprint.kind().isChannel();
        checkState(
                journal.peek(Notes.nameOf(id, !isChannel)).isEmpty(),
                "the protocol id %s has been used on this node, %s",
                id,
                isChannel ? "and not for a channel" : "for a channel");
        Recovered recovered = journal.open(Notes.nameOf(id, blueprint.kind()), blueprint.retentionBytes());
        this.blueprint = blueprint;
        this.log = recovered.log();
        this.extent = recovered.extent();
        this.notes = Notes.of(id, recovered.live());
        this.comebackNonce =
                journal.rejoin().filter(rejoin -> rejoin.mayHaveUsed(id.name())).map(Journal.Rejoin::nonce);
        InstanceKind kind = notes.kind().orElse(blueprint.kind());
        checkState(!notes.isAborted(), "the protocol id %s has been used on this node, and was aborted", id);
        checkState(
                kind == blueprint.kind(), "the protocol id %s has been used on this node, as %s", id, kind.inWords());
        try {
            for (Map.Entry<Long, Note.Said> note : notes.said().entrySet()) {
                said.add(new Said<>(
                        note.getKey(),
                        note.getValue().recipient(),
                        note.getValue().decode(blueprint.codec(), parties)));
            }
        } catch (MalformedException e) {
            throw Notes.unreadable(id, e);
        }
    }

    /**
     * Reads the instance's log, which blocks. The instance must not be open.
     *
     * @throws IllegalStateException if the id was aborted, or used for another kind of protocol
     */
    public static <M extends Message, T extends Machine<M>> Recollection<M, T> load(
            Blueprint<M, T> blueprint, Journal journal, int parties) throws IOException {
        return new Recollection<>(blueprint, journal, parties);
    }

    /** Whether the party may have spoken in it before it lost its journal, and so must not speak now. */
    public boolean startsMute() {
        return comebackNonce.isPresent();
    }
}
