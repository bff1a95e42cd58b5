package org.sintra.internal.link;

import static com.google.common.primitives.Bytes.concat;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.Optional;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.testkit.fuzz.Target;

/**
 * All that one end of a handshake receives. In the higher modes it comes from party 0 or 1, whose proofs are made right
 * whatever the greeting says. Only that party, in this group, may get a link, and without the key only the real bytes do.
 */
public final class HandshakeTarget implements Target {
    private static final int TO_CALLER = 1;
    private static final int WITH_KEY = 2;

    private final Bytes hello = LinkCodecs.caller().hello();
    private final Bytes reply = answer(LinkCodecs.callee(), hello);
    private final Bytes call = concat(hello, answer(LinkCodecs.caller(), reply));

    @Override
    public List<byte[]> seeds() {
        return List.of(
                Target.input(0, call),
                Target.input(WITH_KEY, call),
                Target.input(TO_CALLER, reply),
                Target.input(TO_CALLER | WITH_KEY, reply));
    }

    @Override
    public boolean run(int mode, Bytes body) {
        boolean isToCaller = (mode & TO_CALLER) != 0;
        boolean hasKey = (mode & WITH_KEY) != 0 && body.size() >= Greeting.BYTES;
        try {
            Bytes stream = hasKey ? prove(greetingOf(body), isToCaller) : body;
            Optional<Link> link = link(isToCaller ? LinkCodecs.caller() : LinkCodecs.callee(), stream);
            if (link.isPresent()) {
                Greeting real = greetingOf(isToCaller ? reply : hello);
                Greeting got = greetingOf(stream);
                assertThat(link).contains(new Link(real.from(), real.traffic()));
                assertThat(got)
                        .isEqualTo(new Greeting(
                                real.from(),
                                real.to(),
                                real.traffic(),
                                real.groupId(),
                                real.epoch(),
                                real.fingerprint(),
                                got.stamp(),
                                got.nonce()));
                if (!hasKey) {
                    assertThat(stream.unwrap()).startsWith((isToCaller ? reply : call).unwrap());
                }
            }
            return link.isPresent();
        } catch (MalformedException refused) {
            return false;
        }
    }

    private static Optional<Link> link(Handshake end, Bytes stream) throws MalformedException {
        ByteBuf in = Unpooled.wrappedBuffer(stream.unwrap());
        Optional<Handshake.Step> step = end.read(in);
        if (step.orElse(null) instanceof Handshake.Introduced) {
            step = end.read(in);
        }
        return step.orElse(null) instanceof Handshake.Linked linked ? Optional.of(linked.link()) : Optional.empty();
    }

    private Bytes prove(Greeting greeting, boolean isToCaller) throws MalformedException {
        if (isToCaller) {
            return greeting.encodeWith(new Transcript(LinkCodecs.KEY, greetingOf(hello), greeting).replyProof());
        }
        return concat(
                greeting.encodeWith(Transcript.helloProof(LinkCodecs.KEY, greeting)),
                new Transcript(LinkCodecs.KEY, greeting, greetingOf(reply)).confirmation());
    }

    private static Greeting greetingOf(Bytes message) throws MalformedException {
        return Greeting.read(Unpooled.wrappedBuffer(message.unwrap()));
    }

    private static Bytes answer(Handshake end, Bytes message) {
        return LinkCodecs.step(end, message).orElseThrow().answer();
    }

    private static Bytes concat(Bytes first, Bytes second) {
        return new Encoder().fixed(first).fixed(second).toBytes();
    }
}
