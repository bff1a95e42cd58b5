package org.sintra.cosign.internal.station;

import com.google.common.primitives.Ints;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sintra.cosign.internal.tree.Line;
import org.sintra.cosign.internal.tree.TreeMessage;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Parts;

/** A {@link Line} over TCP. A frame is the sizes of a message's head and body, in four bytes each, and then the two. */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails closes the socket, and that is watched.
final class SocketLine extends ChannelInboundHandlerAdapter implements Line {
    /** A statement is written in pieces, since Netty copies what it is given. */
    private static final int PIECE_BYTES = 256 << 10;

    private record Outgoing(ByteBuf frame, Runnable whenSent) {}

    private final EventLoop loop;
    private final int witnesses;
    private final Consumer<Runnable> guard;
    private final Deque<Outgoing> queue = new ArrayDeque<>();
    private final ByteBuffer sizes = ByteBuffer.allocate(2 * Integer.BYTES);
    private List<ByteBuffer> parts = List.of();
    private Optional<Listener> listener = Optional.empty();
    private @Nullable Channel socket;
    private int expectedBytes;
    private boolean isWriting;
    private boolean hasSpoken;

    /** The guard runs each call into the machine. */
    SocketLine(EventLoop loop, int witnesses, Consumer<Runnable> guard) {
        this.loop = loop;
        this.witnesses = witnesses;
        this.guard = guard;
    }

    void listen(Listener taker) {
        listener = Optional.of(taker);
    }

    boolean isWanted() {
        return listener.isPresent();
    }

    /** Whether the machine has accepted an offer on it, or has made one. */
    boolean hasSpoken() {
        return hasSpoken;
    }

    /** Takes over a socket that is connected. */
    void attach(Channel connected) {
        socket = connected;
        connected.pipeline().addLast(this);
        connected.closeFuture().addListener(closed -> loop.execute(this::onGone));
        writeNext();
    }

    void onGone() {
        Optional<Listener> last = listener;
        listener = Optional.empty();
        queue.clear();
        last.ifPresent(taker -> guard.accept(taker::onGone));
    }

    @Override
    public void send(TreeMessage message, Runnable whenSent) {
        Parts encoded = message.encode(witnesses);
        hasSpoken = true;
        queue.add(new Outgoing(
                Unpooled.wrappedBuffer(
                        Ints.toByteArray(encoded.head().size()),
                        Ints.toByteArray(encoded.body().size()),
                        encoded.head().unwrap(),
                        encoded.body().unwrap()),
                whenSent));
        writeNext();
    }

    @Override
    public void expect(int statementBytes) {
        expectedBytes = statementBytes;
    }

    @Override
    public void hangUp() {
        listener = Optional.empty();
        parts = List.of();
        if (socket != null
                && queue.stream().anyMatch(waiting -> waiting.frame().capacity() > TreeMessage.MAX_HEAD_BYTES)) {
            socket.close();
        }
        writeNext();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf in = (ByteBuf) message;
        try {
            while (in.isReadable() && listener.isPresent()) {
                read(in);
            }
        } catch (MalformedException e) {
            context.close();
        } finally {
            in.release();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        context.close();
    }

    private void read(ByteBuf in) throws MalformedException {
        if (sizes.hasRemaining() && fill(sizes, in)) {
            int head = sizes.getInt(0);
            int body = sizes.getInt(Integer.BYTES);
            if (head < 0 || head > TreeMessage.MAX_HEAD_BYTES || body < 0 || body > expectedBytes) {
                throw new MalformedException("a frame is too long");
            }
            parts = List.of(ByteBuffer.allocate(head), ByteBuffer.allocate(body));
        }
        if (!parts.isEmpty() && parts.stream().allMatch(part -> fill(part, in))) {
            Decoder decoder = new Decoder(new Parts(
                    Bytes.wrap(parts.get(0).array()), Bytes.wrap(parts.get(1).array())));
            parts = List.of();
            sizes.clear();
            TreeMessage message = TreeMessage.read(decoder, witnesses);
            decoder.end();
            listener.ifPresent(taker -> guard.accept(() -> taker.onMessage(message)));
        }
    }

    /** Returns whether it is full. */
    private static boolean fill(ByteBuffer target, ByteBuf in) {
        int count = Math.min(target.remaining(), in.readableBytes());
        in.readBytes(target.slice().limit(count));
        target.position(target.position() + count);
        return !target.hasRemaining();
    }

    private void writeNext() {
        if (socket == null || isWriting) {
            return;
        }
        Outgoing next = queue.peek();
        if (next == null) {
            if (listener.isEmpty()) {
                socket.close();
            }
            return;
        }
        isWriting = true;
        Channel open = socket;
        open.writeAndFlush(next.frame()
                        .readRetainedSlice(Math.min(PIECE_BYTES, next.frame().readableBytes())))
                .addListener(written -> loop.execute(written.isSuccess() ? () -> onWritten(next) : open::close));
    }

    private void onWritten(Outgoing message) {
        isWriting = false;
        if (!message.frame().isReadable() && queue.remove(message) && listener.isPresent()) {
            guard.accept(message.whenSent());
        }
        writeNext();
    }
}
