package org.sintra.internal.link;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static net.jqwik.api.Combinators.combine;
import static org.sintra.testkit.codec.Values.bytes;
import static org.sintra.testkit.codec.Values.hashes;
import static org.sintra.testkit.codec.Values.payloads;

import com.google.common.collect.ImmutableList;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.Optional;
import javax.crypto.SecretKey;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.internal.keys.KeyCodecs;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;
import org.sintra.testkit.codec.Codec;

/** Frames, and the three messages of a handshake between parties 0 and 1. Readers of streams must take exactly one. */
public final class LinkCodecs {
    static final SecretKey KEY = config(0).pairKeys().apply(1);

    private static final Bytes NONCE = Hash.of(Bytes.utf8("nonce")).bytes();

    private LinkCodecs() {}

    public static List<Codec<?>> all() {
        Bytes hello = caller().hello();
        Bytes reply = step(callee(), hello).orElseThrow().answer();
        Bytes confirmation = step(caller(), reply).orElseThrow().answer();
        return List.of(
                Codec.of("frame", frames(), frame -> seal(List.of(frame)), LinkCodecs::readFrame)
                        .comparedBy(
                                frame -> List.of(frame.type(), frame.payload().bytes()))
                        .authenticated(),
                Codec.partial(
                                "hello",
                                hellos(),
                                greeting -> greeting.encodeWith(Transcript.helloProof(KEY, greeting)),
                                LinkCodecs::readHello)
                        .authenticated(),
                Codec.proof("reply", List.of(reply), input -> links(caller(), input)),
                Codec.proof("confirmation", List.of(confirmation), input -> {
                    Handshake callee = callee();
                    return step(callee, hello).isPresent() && links(callee, input);
                }));
    }

    static Arbitrary<Frame> frames() {
        return Arbitraries.of(Frame.Type.class)
                .flatMap(type -> type == Frame.Type.DATA
                        ? payloads().map(payload -> new Frame(type, new Packet(payload)))
                        : Arbitraries.longs().map(value -> Frame.control(type, value)));
    }

    static Bytes seal(List<Frame> frames) {
        FrameWriter writer = new FrameWriter(KEY);
        ByteBuf out = Unpooled.buffer();
        frames.forEach(frame -> writer.write(frame, out));
        return Bytes.wrap(ByteBufUtil.getBytes(out));
    }

    static CallerHandshake caller() {
        return new CallerHandshake(config(0), 1, 1, NONCE);
    }

    static CalleeHandshake callee() {
        return new CalleeHandshake(config(1), NONCE);
    }

    static LinkConfig config(int party) {
        Membership member = KeyCodecs.members(4).get(party);
        PublicGroup group = member.group();
        ImmutableList<LinkConfig.Endpoint> endpoints = group.spec().parties().stream()
                .map(each -> new LinkConfig.Endpoint(each.name(), each.address()))
                .collect(toImmutableList());
        return new LinkConfig(party, group.id(), 0, group.fingerprint(), endpoints, member::linkKey);
    }

    /** What the end makes of the message, if it takes all of it. */
    static Optional<Handshake.Step> step(Handshake end, Bytes message) {
        ByteBuf in = Unpooled.wrappedBuffer(message.unwrap());
        try {
            return end.read(in).filter(step -> !in.isReadable());
        } catch (MalformedException refused) {
            return Optional.empty();
        }
    }

    private static Arbitrary<Greeting> hellos() {
        Hash group = config(0).groupId();
        return combine(hashes(), Arbitraries.longs(), bytes(Greeting.NONCE_BYTES, Greeting.NONCE_BYTES))
                .as((fingerprint, stamp, nonce) ->
                        new Greeting(0, 1, Handshake.traffic(0, 1), group, 0, fingerprint, stamp, nonce));
    }

    private static Optional<Greeting> readHello(Bytes input) {
        return step(callee(), input)
                .filter(Handshake.Introduced.class::isInstance)
                .map(introduced -> {
                    try {
                        return Greeting.read(Unpooled.wrappedBuffer(input.unwrap()));
                    } catch (MalformedException e) {
                        throw new AssertionError("a malformed hello has passed", e);
                    }
                });
    }

    private static boolean links(Handshake end, Bytes message) {
        return step(end, message).filter(Handshake.Linked.class::isInstance).isPresent();
    }

    private static Frame readFrame(Bytes input) throws MalformedException {
        ByteBuf in = Unpooled.wrappedBuffer(input.unwrap());
        Frame frame = new FrameReader(KEY).read(in);
        if (frame == null || in.isReadable()) {
            throw new MalformedException("this is not exactly one frame");
        }
        return frame;
    }
}
