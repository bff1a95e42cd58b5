package org.sintra.cli.io;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.BindException;
import java.net.ServerSocket;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Finds ports on 127.0.0.1 for processes that bind them a moment later. */
public final class FreePorts {
    // Below the ports that systems hand out by themselves, of which any outgoing connection might take one meanwhile.
    private static final int FIRST = 10_000;
    private static final int END = 32_768;

    private static final int MAX_ATTEMPTS = 1000;

    private FreePorts() {}

    public static List<Integer> pick(int count) throws IOException {
        Set<Integer> ports = new LinkedHashSet<>();
        for (int attempt = 0; ports.size() < count; attempt++) {
            int port = ThreadLocalRandom.current().nextInt(FIRST, END);
            try (ServerSocket probe = new ServerSocket(port, 1, InetAddresses.forString("127.0.0.1"))) {
                ports.add(probe.getLocalPort());
            } catch (BindException e) {
                if (attempt >= MAX_ATTEMPTS) {
                    throw new IOException("found no free port on 127.0.0.1: " + e.getMessage(), e);
                }
            }
        }
        return List.copyOf(ports);
    }
}
