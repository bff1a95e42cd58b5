package org.sintra.internal.link;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.ssl.SslHandler;

/** How the links' and the clients' connections give up a socket that may be encrypted. */
public final class TlsSockets {
    private TlsSockets() {}

    /** Closes from below TLS, which would queue its farewell behind all that is stuck, and warn that it cannot be sent. */
    @SuppressWarnings("FutureReturnValueIgnored") // The socket's handlers hear of its end.
    public static void closeWithoutFarewell(Channel socket) {
        ChannelHandlerContext tls = socket.pipeline().context(SslHandler.class);
        (tls == null ? socket : tls).close();
    }
}
