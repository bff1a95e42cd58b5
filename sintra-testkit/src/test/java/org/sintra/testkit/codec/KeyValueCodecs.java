package org.sintra.testkit.codec;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.service.internal.kv.Command;
import org.sintra.service.internal.kv.Reply;

/** The commands and replies of the built-in store. */
final class KeyValueCodecs {
    private KeyValueCodecs() {}

    static List<Codec<?>> all() {
        Arbitrary<Bytes> bytes = Values.bytes(0, 200);
        Arbitrary<Command> commands = Combinators.combine(
                        Arbitraries.of(Command.Verb.class), bytes, bytes.list().ofSize(2))
                .as((verb, key, values) -> new Command(verb, key, values.subList(0, verb.valueCount())));
        Arbitrary<Reply> replies =
                Combinators.combine(Arbitraries.of(Reply.Status.class), bytes).as(Reply::new);
        return List.of(
                Codec.of("store command", commands, Command::encode, input -> Decoder.decode(input, Command::read)),
                Codec.of("store reply", replies, Reply::encode, input -> Decoder.decode(input, Reply::read)));
    }
}
