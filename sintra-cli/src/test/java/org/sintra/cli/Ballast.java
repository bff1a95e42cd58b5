package org.sintra.cli;

import com.google.common.primitives.Longs;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.sintra.Node;
import org.sintra.service.ReplicatedService;
import org.sintra.service.StateMachine;

/**
 * A counter whose snapshot is as large as it is told to be. The bulk is computed, so it takes no heap, and is checked when it
 * is read. A command is one of the letters below; what follows that is an argument or padding.
 */
final class Ballast implements StateMachine {
    static final String ID = "ballast";
    static final byte COUNT = 'c';
    static final byte GROW = 'g';
    static final byte REPORT = 'r';
    static final int BLOCK_BYTES = 1 << 20;

    private long count;
    private int blocks;

    /** Runs the party of a folder. */
    public static void main(String[] args) throws IOException {
        try (Node node = Node.open(Path.of(args[0]))) {
            System.err.println(ReplicatedService.start(node, ID, new Ballast())
                    .whenStopped()
                    .join());
        }
    }

    @Override
    public byte[] apply(byte[] command) {
        switch (command[0]) {
            case GROW -> blocks = ByteBuffer.wrap(command).getInt(1);
            case REPORT -> System.out.println("count " + count);
            default -> count++;
        }
        return query(command);
    }

    @Override
    public byte[] query(byte[] query) {
        return Longs.toByteArray(count);
    }

    @Override
    public void writeSnapshot(OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(stream);
        out.writeLong(count);
        out.writeInt(blocks);
        for (int i = 0; i < blocks; i++) {
            out.write(block(i));
        }
    }

    @Override
    public void readSnapshot(InputStream stream) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        count = in.readLong();
        blocks = in.readInt();
        for (int i = 0; i < blocks; i++) {
            if (!Arrays.equals(in.readNBytes(BLOCK_BYTES), block(i))) {
                throw new IOException("block " + i + " is not what was written");
            }
        }
        System.out.println("restored " + blocks);
    }

    private byte[] block(int index) {
        byte[] block = new byte[BLOCK_BYTES];
        new SplittableRandom(count << 20 | index).nextBytes(block);
        return block;
    }
}
