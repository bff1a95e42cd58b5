package org.sintra.internal.link;

import io.netty.buffer.ByteBuf;
import io.netty.channel.socket.SocketChannel;

/** Takes the calls to a party's port that open with a TLS handshake. */
public interface Guests {
    /**
     * Takes over a socket that is on no event loop and does not read, and the bytes that were read from it. It is called
     * on the protocol thread, and must not block.
     */
    void accept(SocketChannel socket, ByteBuf firstBytes);

    /** The node has stopped. */
    void close();
}
