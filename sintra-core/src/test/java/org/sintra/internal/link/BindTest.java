package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import org.junit.jupiter.api.Test;

final class BindTest {
    @Test
    void aPortInUseIsNamed() throws IOException {
        try (ServerSocketChannel first = TcpNetwork.bind(HostAndPort.fromParts("localhost", 0))) {
            HostAndPort taken =
                    HostAndPort.fromParts("localhost", first.socket().getLocalPort());

            assertThatThrownBy(() -> TcpNetwork.bind(taken))
                    .isInstanceOf(IOException.class)
                    .hasMessage("cannot listen on %s: the port is in use", taken);
        }
    }

    @Test
    void anotherHostsAddressIsNamed() {
        assertThatThrownBy(() -> TcpNetwork.bind(HostAndPort.fromString("203.0.113.1:7101")))
                .isInstanceOf(IOException.class)
                .hasMessage("cannot listen on 203.0.113.1:7101: it is not an address of this host");
    }

    /** The JDK turns down a malformed IPv6 address without asking a name server. */
    @Test
    void anUnknownHostIsNamedOnOneLine() {
        assertThatThrownBy(() -> TcpNetwork.bind(HostAndPort.fromParts("1:2:\n3", 7101)))
                .isInstanceOf(IOException.class)
                .hasMessage("cannot listen on [1:2:\\n3]:7101: unknown host");
    }
}
