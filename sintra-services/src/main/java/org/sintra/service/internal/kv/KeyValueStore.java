package org.sintra.service.internal.kv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.StateMachine;
import org.sintra.service.internal.kv.Reply.Status;

/**
 * The built-in service: a map in memory, which every admitted client may read and change. Its snapshot is
 *
 * <pre>
 * "SINTRAKV"  version  count  (size key  size value)...    numbers in four bytes, highest first; keys ascending
 * </pre>
 */
public final class KeyValueStore implements StateMachine {
    /** The id that the command runs it under by default. */
    public static final String ID = "kv";

    /** All entries together. It decides results, so it is the same at every party and part of the format. */
    public static final int CAPACITY_BYTES = 64 << 20;

    /** What an entry counts for on top of its key and value: about what it costs on the heap. */
    public static final int ENTRY_OVERHEAD_BYTES = 128;

    private static final byte[] MAGIC = "SINTRAKV".getBytes(UTF_8);
    private static final int VERSION = 1;

    private final NavigableMap<Bytes, Bytes> entries =
            new TreeMap<>(Comparator.comparing(Bytes::unwrap, Arrays::compareUnsigned));
    private long usedBytes;

    @Override
    public byte[] apply(byte[] command) {
        return answer(command, any -> true);
    }

    @Override
    public byte[] query(byte[] query) {
        return answer(query, Command::isQuery);
    }

    @Override
    public void writeSnapshot(OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(stream);
        out.write(MAGIC);
        out.writeInt(VERSION);
        out.writeInt(entries.size());
        for (Map.Entry<Bytes, Bytes> entry : entries.entrySet()) {
            write(out, entry.getKey());
            write(out, entry.getValue());
        }
    }

    @Override
    public void readSnapshot(InputStream stream) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC) || in.readInt() != VERSION) {
            throw new IOException("it is not a key-value store's of format version " + VERSION);
        }
        entries.clear();
        usedBytes = 0;
        for (int left = readNumber(in, CAPACITY_BYTES / ENTRY_OVERHEAD_BYTES); left > 0; left--) {
            Bytes key = read(in, Command.MAX_KEY_BYTES);
            boolean isInOrder = entries.ceilingKey(key) == null;
            if (!isInOrder || store(key, read(in, Command.MAX_VALUE_BYTES)) != Status.OK) {
                throw new IOException("its entries are out of order, or more than the store holds");
            }
        }
    }

    private byte[] answer(byte[] request, Predicate<Command> isAllowed) {
        Reply reply;
        try {
            Command command = Decoder.decode(Bytes.wrap(request), Command::read);
            reply = isAllowed.test(command) ? run(command) : Reply.of(Status.UNREADABLE);
        } catch (MalformedException e) {
            reply = Reply.of(Status.UNREADABLE);
        }
        return reply.encode().unwrap();
    }

    private Reply run(Command command) {
        Bytes key = command.key();
        List<Bytes> values = command.values();
        Bytes present = entries.get(key);
        if (present == null) {
            return Reply.of(command.verb() == Command.Verb.PUT ? store(key, values.get(0)) : Status.MISSING);
        }
        return switch (command.verb()) {
            case GET -> new Reply(Status.OK, present);
            case PUT -> Reply.of(store(key, values.get(0)));
            case CAS -> Reply.of(present.equals(values.get(0)) ? store(key, values.get(1)) : Status.DIFFERS);
            case DELETE -> {
                usedBytes -= weight(key, entries.remove(key));
                yield Reply.of(Status.OK);
            }
        };
    }

    private Status store(Bytes key, Bytes value) {
        long needed = usedBytes - weight(key, entries.get(key)) + weight(key, value);
        if (needed > CAPACITY_BYTES) {
            return Status.FULL;
        }
        entries.put(key, value);
        usedBytes = needed;
        return Status.OK;
    }

    private static int weight(Bytes key, @Nullable Bytes value) {
        return value == null ? 0 : ENTRY_OVERHEAD_BYTES + key.size() + value.size();
    }

    private static void write(DataOutputStream out, Bytes bytes) throws IOException {
        out.writeInt(bytes.size());
        out.write(bytes.unwrap());
    }

    private static Bytes read(DataInputStream in, int maxBytes) throws IOException {
        byte[] bytes = new byte[readNumber(in, maxBytes)];
        in.readFully(bytes);
        return Bytes.wrap(bytes);
    }

    private static int readNumber(DataInputStream in, int max) throws IOException {
        int number = in.readInt();
        if (number < 0 || number > max) {
            throw new IOException("it holds a size of " + number + " where the limit is " + max);
        }
        return number;
    }
}
