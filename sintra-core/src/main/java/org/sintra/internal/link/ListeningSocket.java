package org.sintra.internal.link;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.ArrayList;
import java.util.List;
import org.sintra.internal.text.Printable;

/** Opens the socket on which a party takes calls. */
public final class ListeningSocket {
    private ListeningSocket() {}

    /** So many on free loopback ports, or none and an {@link UncheckedIOException}. */
    public static List<ServerSocketChannel> bindFree(int count) {
        List<ServerSocketChannel> sockets = new ArrayList<>();
        try {
            while (sockets.size() < count) {
                sockets.add(bind(HostAndPort.fromParts("127.0.0.1", 0)));
            }
            return sockets;
        } catch (IOException e) {
            for (ServerSocketChannel socket : sockets) {
                try {
                    socket.close();
                } catch (IOException alsoFailed) {
                    e.addSuppressed(alsoFailed);
                }
            }
            throw new UncheckedIOException(e);
        }
    }

    static ServerSocketChannel bind(HostAndPort listen) throws IOException {
        checkArgument(listen.hasPort(), "%s has no port", Printable.quoted(listen.toString()));
        String place = "cannot listen on " + Printable.of(listen.toString()) + ": ";
        List<InetAddress> addresses = Resolver.lookUp(listen.getHost());
        if (addresses.isEmpty()) {
            throw new IOException(place + "unknown host");
        }
        // One address only: to move on from a busy port would hide that the party is running already.
        InetAddress address =
                addresses.stream().filter(ListeningSocket::isLocal).findFirst().orElse(addresses.get(0));
        ServerSocketChannel socket = ServerSocketChannel.open();
        try {
            // Connections of the previous run that linger in TIME_WAIT must not block a restart.
            return socket.setOption(StandardSocketOptions.SO_REUSEADDR, true)
                    .bind(new InetSocketAddress(address, listen.getPort()), LinkLimits.ACCEPT_BACKLOG);
        } catch (IOException | UnsupportedAddressTypeException e) {
            socket.close();
            throw new IOException(place + reason(address, e), e);
        }
    }

    private static String reason(InetAddress address, Exception failure) {
        if (!isLocal(address)) {
            return "it is not an address of this host";
        }
        String phrase = Failures.phrase(failure);
        return phrase.startsWith("address already in use") ? "the port is in use" : phrase;
    }

    private static boolean isLocal(InetAddress address) {
        try {
            return address.isAnyLocalAddress()
                    || address.isLoopbackAddress()
                    || NetworkInterface.getByInetAddress(address) != null;
        } catch (SocketException e) {
            return true; // The interfaces cannot be listed, so binding will have to tell.
        }
    }
}
