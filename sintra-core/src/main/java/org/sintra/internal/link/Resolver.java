package org.sintra.internal.link;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Finds the addresses of a host without blocking the calling thread. */
@FunctionalInterface
public interface Resolver {
    /** The addresses in the order in which to try them; none if the host is unknown. */
    CompletableFuture<List<InetAddress>> resolve(String host);

    /** The JDK's resolver, with the JVM's cache. A lookup has a thread to itself, so a slow one delays no other. */
    static CompletableFuture<List<InetAddress>> system(String host) {
        if (!host.contains("%") && InetAddresses.isInetAddress(host)) { // A zone names an interface to look up.
            return CompletableFuture.completedFuture(List.of(InetAddresses.forString(host)));
        }
        return CompletableFuture.supplyAsync(() -> lookUp(host), lookup -> {
            Thread thread = new Thread(lookup, "sintra-resolver");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** The same, blocking. */
    static List<InetAddress> lookUp(String host) {
        try {
            return List.of(InetAddress.getAllByName(host));
        } catch (UnknownHostException e) {
            return List.of();
        }
    }
}
