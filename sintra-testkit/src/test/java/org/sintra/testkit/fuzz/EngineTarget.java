package org.sintra.testkit.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.sintra.internal.machine.Message;
import org.sintra.internal.runtime.Envelope;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.codec.MessageGenerators;
import org.sintra.testkit.codec.Values;

/**
 * The input is a script of what party 3 sends, and when, to the running engines of a {@link Bench}. The mode picks the
 * instance that the honest parties work on, and whether timers fire early. Whatever the script, no engine may crash,
 * blame an honest party or disagree with another, and all must come to rest.
 */
final class EngineTarget implements Target {
    /** Far more than any run needs, so a group that gets here is talking in circles. */
    private static final int MAX_TASKS = 100_000;

    /** The packet goes to the recipient after the honest parties have run so many tasks. */
    record Move(int tasks, int recipient, Traffic traffic, Bytes packet) {
        /** Reads a move from any four bytes and what follows, so that no mutation spoils a script. */
        static Move read(ByteBuffer in) {
            int tasks = Byte.toUnsignedInt(in.get());
            int route = Byte.toUnsignedInt(in.get());
            byte[] packet = new byte[Math.min(in.getChar(), in.remaining())];
            in.get(packet);
            return new Move(
                    tasks,
                    route / 2 % Bench.HOSTILE,
                    route % 2 == 0 ? Traffic.VOTES : Traffic.BULK,
                    Bytes.wrap(packet));
        }

        void write(Encoder out) {
            out.fixed(Bytes.wrap(ByteBuffer.allocate(Integer.BYTES)
                            .put((byte) tasks)
                            .put((byte) (2 * recipient + (traffic == Traffic.VOTES ? 0 : 1)))
                            .putChar((char) packet.size())
                            .array()))
                    .fixed(packet);
        }
    }

    private final Keyrings keyrings = new Keyrings();
    private final Signer signer = new Signer(keyrings.hostile());

    /** For each mode, what an honest party 3 sends; and for each instance, single messages of every variant. */
    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (int mode = 0; mode < 2 * Instances.ALL.size(); mode++) {
            seeds.add(script(mode, honestMoves(mode)));
        }
        for (int mode = 0; mode < Instances.ALL.size(); mode++) {
            Envelope envelope = Instances.ALL.get(mode);
            for (Message message : Values.draw(MessageGenerators.of(envelope.kind(), Bench.PARTIES), 40)) {
                for (Bytes packet : withNeighbours(envelope.around(message).bytes())) {
                    seeds.add(script(mode, List.of(new Move(20, 0, message.traffic(), packet))));
                }
            }
        }
        return seeds;
    }

    /**
     * The packet, and its changes in which a field takes the group's size, if that is the most that the field allows. At
     * a few hundred runs a second, random changes take long to find a party's index whose bound is off by one.
     */
    private List<Bytes> withNeighbours(Bytes packet) {
        List<Bytes> packets = new ArrayList<>(List.of(packet));
        for (int at = 0; at < packet.size(); at++) {
            if (Byte.toUnsignedInt(packet.unwrap()[at]) < Bench.PARTIES
                    && changed(packet, at, Bench.PARTIES + 1).isEmpty()) {
                changed(packet, at, Bench.PARTIES).ifPresent(packets::add);
            }
        }
        return packets;
    }

    private Optional<Bytes> changed(Bytes packet, int at, int value) {
        byte[] bytes = packet.toArray();
        bytes[at] = (byte) value;
        return signer.sign(Bytes.wrap(bytes));
    }

    /** A script is accepted if all its packets are well formed. */
    @Override
    public boolean run(int mode, Bytes body) {
        Bench bench = bench(mode);
        boolean isWellFormed = true;
        for (ByteBuffer script = ByteBuffer.wrap(body.unwrap()); script.remaining() >= Integer.BYTES; ) {
            Move move = Move.read(script);
            bench.runTasks(move.tasks());
            Optional<Bytes> signed = signer.sign(move.packet());
            isWellFormed &= signed.isPresent();
            bench.deliver(move.recipient(), move.traffic(), signed.orElse(move.packet()));
        }
        assertThat(bench.runTasks(MAX_TASKS))
                .as("the tasks until the group is at rest")
                .isLessThan(MAX_TASKS);
        bench.checkProgress();
        return isWellFormed;
    }

    private Bench bench(int mode) {
        int count = Instances.ALL.size();
        return new Bench(keyrings.forOneRun(), Instances.ALL.get(mode % count), mode / count % 2 == 1);
    }

    private List<Move> honestMoves(int mode) {
        Bench bench = bench(mode);
        List<Move> moves = new ArrayList<>();
        int[] tasksSinceMove = {0};
        bench.standIn((link, packet) -> {
            moves.add(new Move(Math.min(tasksSinceMove[0], 255), link.peer(), link.traffic(), packet));
            tasksSinceMove[0] = 0;
        });
        do {
            tasksSinceMove[0]++;
        } while (bench.runTasks(1) == 1);
        return moves;
    }

    private static byte[] script(int mode, List<Move> moves) {
        Encoder out = new Encoder();
        moves.forEach(move -> move.write(out));
        return Target.input(mode, out.toBytes());
    }
}
