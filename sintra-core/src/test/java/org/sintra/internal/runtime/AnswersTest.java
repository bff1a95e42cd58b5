package org.sintra.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.sintra.internal.journal.Change;
import org.sintra.internal.journal.Journal;
import org.sintra.internal.journal.MemoryDisk;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.net.Link;
import org.sintra.internal.net.Network;
import org.sintra.internal.net.Packet;
import org.sintra.internal.runtime.Envelope.Purpose;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.Traffic;

class AnswersTest {
    private static final Link LINK = new Link(1, Traffic.VOTES);
    private static final InstanceKind KIND = InstanceKind.RELIABLE_BROADCAST;

    private final Journal journal = Journal.on(new MemoryDisk(), new Random(1), Optional.empty());
    private final List<Packet> sent = new ArrayList<>();
    private final Deque<Runnable> timers = new ArrayDeque<>();
    private final Transmitter transmitter = new Transmitter(new Wire(), 0, 2);
    private final Answers answers = new Answers(journal, 0, transmitter, (delay, action) -> timers.add(action));

    @Test
    void aPeerThatHasCausedMuchReadingWaitsForARollCall() throws Exception {
        transmitter.linkUp(LINK);
        Envelope first = finished("first");
        Envelope second = finished("second");

        assertThat(answers.find(LINK, first)).isPresent();
        assertThat(answers.find(LINK, second)).isEmpty();
        transmitter.transmit();
        assertThat(sent).isEmpty();

        timers.remove().run();
        transmitter.transmit();
        assertThat(sent).hasSize(1);
        assertThat(Decoder.decode(sent.get(0).bytes(), in -> Envelope.read(in, 2))
                        .purpose())
                .isEqualTo(Purpose.ROLL_CALL);
        assertThat(answers.find(LINK, second)).isPresent();
    }

    /** Puts an instance with the largest outcome into the journal, and returns a greeting for it. */
    private Envelope finished(String name) throws IOException {
        InstanceId id = new InstanceId(name, 0);
        Note outcome = new Note.Finished(Bytes.wrap(new byte[Limits.MAX_PAYLOAD_BYTES]));
        journal.open(Notes.nameOf(id, KIND), 0)
                .log()
                .commit(
                        List.of(
                                new Change.Keep(0, new Note.Opened(id, KIND, 0, 0, List.of("a", "b")).encode()),
                                new Change.Keep(1, outcome.encode())),
                        0);
        return new Envelope(id, KIND, Purpose.GREETING);
    }

    private final class Wire implements Network {
        @Override
        public boolean isWritable(Link link) {
            return true;
        }

        @Override
        public void send(Link link, Packet packet) {
            sent.add(packet);
        }

        @Override
        public void flush() {}
    }
}
