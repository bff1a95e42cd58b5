package org.sintra.internal.link;

import static com.google.common.base.Preconditions.checkState;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;

/** The test's own end of a connection. It sends and reads only what the test tells it to. */
final class Wire {
    private final Rig rig;
    private final SocketChannel socket;
    private final ByteBuf input = Unpooled.buffer();
    private boolean ended;

    SessionKeys keys;
    private FrameWriter writer;
    private FrameReader reader;

    Wire(Rig rig, SocketChannel socket) throws IOException {
        this.rig = rig;
        this.socket = socket;
        socket.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
    }

    /** Calls party 1 as party 0, which makes this their link for votes. */
    static Wire linkTo(Rig rig, Rig.Party callee) throws Exception {
        int changes = callee.heard().changes.size();
        Wire wire = rig.call(1);
        CallerHandshake handshake = new CallerHandshake(rig.config(0), 1, 1, Entropy.nonce());
        wire.write(handshake.hello());
        wire.answer(wire.step(handshake));
        rig.until(() -> callee.heard().changes.size() > changes);
        return wire;
    }

    Handshake.Step step(Handshake handshake) throws MalformedException {
        Optional<Handshake.Step> step = handshake.read(input);
        for (; step.isEmpty(); step = handshake.read(input)) {
            awaitInput();
        }
        return step.get();
    }

    void answer(Handshake.Step step) throws IOException {
        write(step.answer());
        if (step instanceof Handshake.Linked linked) {
            keys = linked.keys();
            writer = new FrameWriter(keys.sending());
            reader = new FrameReader(keys.receiving());
        }
    }

    /** The bytes of the next frame, which the test may send or not. */
    Bytes seal(Frame frame) {
        return Frames.seal(writer, frame);
    }

    void send(Frame frame) throws IOException {
        write(seal(frame));
    }

    void write(Bytes bytes) throws IOException {
        ByteBuffer out = ByteBuffer.wrap(bytes.unwrap());
        for (socket.write(out); out.hasRemaining(); socket.write(out)) {
            rig.turn();
        }
    }

    /** The next frame of this type; others are passed over. */
    Frame next(Frame.Type type) throws MalformedException {
        while (true) {
            Frame frame = reader.read(input);
            if (frame == null) {
                awaitInput();
            } else if (frame.type() == type) {
                return frame;
            }
        }
    }

    Bytes read(int count) {
        while (input.readableBytes() < count) {
            awaitInput();
        }
        return Bytes.wrap(ByteBufUtil.getBytes(input.readSlice(count)));
    }

    /** Reads what has arrived, and tells whether the other end has closed or reset the connection. */
    boolean hasEnded() {
        try {
            ended |= input.discardReadBytes().writeBytes(socket, 1 << 16) < 0;
        } catch (IOException reset) {
            ended = true;
        }
        return ended;
    }

    void close() throws IOException {
        socket.close();
    }

    void reset() throws IOException {
        socket.setOption(StandardSocketOptions.SO_LINGER, 0).close();
    }

    private void awaitInput() {
        int had = input.readableBytes();
        rig.until(() -> hasEnded() || input.readableBytes() > had);
        checkState(input.readableBytes() > had, "the connection has ended");
    }
}
