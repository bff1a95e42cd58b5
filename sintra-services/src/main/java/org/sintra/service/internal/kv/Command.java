package org.sintra.service.internal.kv;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * A request to the {@link KeyValueStore}. Keys and values are any bytes, or none.
 *
 * <pre>
 * version  verb  key  values    a put has one value, and a cas has the expected one and then the new one
 * </pre>
 */
public record Command(Verb verb, Bytes key, List<Bytes> values) {
    public static final int MAX_KEY_BYTES = 1 << 10;

    /** Two of them fit into a request, and none is so large that a collector would give it a region of its own. */
    public static final int MAX_VALUE_BYTES = 256 << 10;

    private static final int VERSION = 1;

    /** The order of the constants is part of the format. */
    public enum Verb {
        GET(0),
        PUT(1),
        DELETE(0),
        CAS(2);

        private final int valueCount;

        Verb(int valueCount) {
            this.valueCount = valueCount;
        }

        public int valueCount() {
            return valueCount;
        }
    }

    public Command {
        values = List.copyOf(values);
        checkArgument(values.size() == verb.valueCount(), "%s takes %s values", verb, verb.valueCount());
        checkSize("key", key, MAX_KEY_BYTES);
        values.forEach(value -> checkSize("value", value, MAX_VALUE_BYTES));
    }

    public static Command get(Bytes key) {
        return new Command(Verb.GET, key, List.of());
    }

    public static Command put(Bytes key, Bytes value) {
        return new Command(Verb.PUT, key, List.of(value));
    }

    public static Command delete(Bytes key) {
        return new Command(Verb.DELETE, key, List.of());
    }

    public static Command cas(Bytes key, Bytes expected, Bytes value) {
        return new Command(Verb.CAS, key, List.of(expected, value));
    }

    public static Command read(Decoder in) throws MalformedException {
        if (in.number() != VERSION) {
            throw new MalformedException("the command is not of format version " + VERSION);
        }
        Verb verb = in.choice(Verb.class);
        Bytes key = in.bytes(MAX_KEY_BYTES);
        List<Bytes> values = new ArrayList<>();
        while (values.size() < verb.valueCount()) {
            values.add(in.bytes(MAX_VALUE_BYTES));
        }
        return new Command(verb, key, values);
    }

    /** Whether it is sent as a query. */
    public boolean isQuery() {
        return verb == Verb.GET;
    }

    public Bytes encode() {
        Encoder out = new Encoder().number(VERSION).choice(verb).bytes(key);
        values.forEach(out::bytes);
        return out.toBytes();
    }

    private static void checkSize(String what, Bytes bytes, int limit) {
        checkArgument(bytes.size() <= limit, "the %s has %s bytes, and the limit is %s", what, bytes.size(), limit);
    }
}
