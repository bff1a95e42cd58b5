package org.sintra.cosign;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.sintra.cosign.internal.bls.BlsSecret;
import org.sintra.cosign.internal.bls.Libraries;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.internal.link.ListeningSocket;

/** A whole roster in this process, for trying things out and for tests: real witnesses on free loopback ports, with fresh keys. */
public final class LocalWitnesses implements AutoCloseable {
    private final List<Witness> witnesses;

    private LocalWitnesses(List<Witness> witnesses) {
        this.witnesses = witnesses;
    }

    /**
     * Starts 1 to 2,000 witnesses, each with the check for its index.
     *
     * @throws UncheckedIOException if there are no loopback ports or file descriptors to be had
     */
    public static LocalWitnesses start(int count, IntFunction<StatementCheck> checks) {
        checkArgument(
                count >= 1 && count <= Members.MAX_SIZE,
                "a roster has 1 to %s witnesses, not %s",
                Members.MAX_SIZE,
                count);
        List<StatementCheck> all = IntStream.range(0, count)
                .mapToObj(checks)
                .map(Objects::requireNonNull)
                .toList();
        List<ServerSocketChannel> sockets = ListeningSocket.bindFree(count);
        List<HostAndPort> addresses = sockets.stream()
                .map(socket ->
                        HostAndPort.fromParts("127.0.0.1", socket.socket().getLocalPort()))
                .toList();
        SecureRandom random = new SecureRandom();
        List<Cosigner> cosigners = Cosigner.draw(Libraries.fastest(), addresses, () -> {
            byte[] seed = new byte[BlsSecret.BYTES];
            random.nextBytes(seed);
            return seed;
        });
        List<Witness> started = new ArrayList<>();
        try {
            for (Cosigner self : cosigners) {
                started.add(new Witness(self, Optional.of(sockets.get(self.index())), all.get(self.index())));
            }
        } catch (UncheckedIOException noSelector) {
            IOException failure = new IOException("the file descriptors ran out after " + started.size() + " of "
                    + count + " witnesses; raise the limit on open files");
            failure.addSuppressed(noSelector);
            started.forEach(Witness::close);
            for (ServerSocketChannel socket : sockets) {
                try {
                    socket.close();
                } catch (IOException alsoFailed) {
                    failure.addSuppressed(alsoFailed);
                }
            }
            throw new UncheckedIOException(failure);
        }
        return new LocalWitnesses(List.copyOf(started));
    }

    /** The roster of them all. */
    public Roster roster() {
        return witnesses.get(0).roster();
    }

    /**
     * One of the witnesses. Close it to see how the others do without it.
     *
     * @throws IllegalArgumentException if the roster has no such index
     */
    public Witness witness(int index) {
        return witnesses.get(roster().checkIndex(index));
    }

    /** Stops all of them. Any thread may call this, any number of times. */
    @Override
    public void close() {
        witnesses.forEach(Witness::close);
    }
}
