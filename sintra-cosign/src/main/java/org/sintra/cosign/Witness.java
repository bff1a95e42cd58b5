package org.sintra.cosign;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.sintra.ClosedException;
import org.sintra.cosign.internal.files.WitnessFolder;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.station.Station;
import org.sintra.cosign.internal.tree.Call;
import org.sintra.cosign.internal.tree.Round;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.link.TcpNetwork;
import org.sintra.internal.wire.Bytes;

/**
 * One running witness. It signs what its {@link StatementCheck} accepts, when any witness of the roster asks, and it can collect
 * signatures itself. A collection succeeds if the threshold of witnesses accept and can be reached, however the others vote or fail;
 * a flood of calls can hold it up. It is thread-safe.
 */
public final class Witness implements AutoCloseable {
    /** The size limit for a statement: 16 MiB. */
    public static final int MAX_STATEMENT_BYTES = Call.MAX_STATEMENT_BYTES;

    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    private static final int MAX_NAMES = 5;

    private final Roster roster;
    private final int index;
    private final Station station;

    Witness(Cosigner self, Optional<ServerSocketChannel> socket, StatementCheck check) {
        this.roster = new Roster(self.roster());
        this.index = self.index();
        this.station = new Station(self, socket, requireNonNull(check)::accepts);
    }

    /**
     * Starts the witness whose key is in the folder, at its address in the roster.
     *
     * @throws IOException with one line that names the cause
     */
    public static Witness open(Roster roster, Path folder, StatementCheck check) throws IOException {
        requireNonNull(check);
        Cosigner self = WitnessFolder.read(folder, roster.members);
        return new Witness(self, Optional.of(TcpNetwork.bind(self.member().address())), check);
    }

    /**
     * Like {@link #open(Roster, Path, StatementCheck)}, but it binds another {@code HOST:PORT} than the one that it is
     * reached at.
     *
     * @throws IllegalArgumentException if that is no address to bind
     */
    public static Witness open(Roster roster, Path folder, String listen, StatementCheck check) throws IOException {
        requireNonNull(check);
        Cosigner self = WitnessFolder.read(folder, roster.members);
        return new Witness(
                self,
                Optional.of(TcpNetwork.bind(PartySpec.parse(
                                self.member().name(), self.member().address().toString(), Optional.of(listen))
                        .listen())),
                check);
    }

    /** Like {@link #open(Roster, Path, StatementCheck)}, for a witness that takes no calls, and only collects. */
    public static Witness openCollector(Roster roster, Path folder, StatementCheck check) throws IOException {
        return new Witness(WitnessFolder.read(folder, roster.members), Optional.empty(), check);
    }

    /** The roster that it is in. */
    public Roster roster() {
        return roster;
    }

    /** Its place in the roster. */
    public int index() {
        return index;
    }

    /** Like {@link #collect(byte[], int, Duration)}, for the roster's {@linkplain Roster#threshold threshold} within 30 s. */
    public CollectiveSignature collect(byte[] statement) throws InterruptedException, TimeoutException {
        return collect(statement, DEFAULT_TIMEOUT);
    }

    /** Like {@link #collect(byte[])}, with a deadline of its own. */
    public CollectiveSignature collect(byte[] statement, Duration timeout)
            throws InterruptedException, TimeoutException {
        return collect(statement, roster.threshold(), timeout);
    }

    /**
     * Has the witnesses sign a statement, and returns as soon as so many have. This one is among those that are asked.
     *
     * @throws RefusedException as soon as too many have refused
     * @throws TimeoutException if neither has happened in time; the message says who has not answered
     * @throws IllegalArgumentException if the statement is too long, or the threshold is not from 1 to the roster's size
     * @throws ClosedException if this witness is closed
     */
    public CollectiveSignature collect(byte[] statement, int threshold, Duration timeout)
            throws InterruptedException, TimeoutException {
        checkArgument(
                statement.length <= MAX_STATEMENT_BYTES,
                "a statement has at most %s bytes, not %s",
                MAX_STATEMENT_BYTES,
                statement.length);
        Future<Round.Standing> round =
                station.collect(Bytes.copyOf(statement), roster.checkThreshold(threshold), requireNonNull(timeout));
        try {
            return resultOf(round.get(), threshold);
        } catch (ExecutionException e) {
            throw new ClosedException(String.valueOf(Throwables.getRootCause(e).getMessage()));
        } finally {
            round.cancel(false);
        }
    }

    /** Completes, with the reason, when it is closed or has failed. */
    public CompletableFuture<String> whenStopped() {
        return station.whenStopped();
    }

    /**
     * Hangs up on all calls, and frees its port. Collections under way throw {@link ClosedException}. Any thread may
     * call this, any number of times.
     */
    @Override
    public void close() {
        station.close();
    }

    private CollectiveSignature resultOf(Round.Standing standing, int threshold) throws TimeoutException {
        if (standing.signature().isPresent()) {
            return new CollectiveSignature(standing.signature().get());
        }
        List<String> refusers = Lists.transform(standing.refusers().list(), roster::witnessName);
        if (roster.size() - refusers.size() < threshold) {
            throw new RefusedException(
                    "the statement cannot get %s signatures, since %s of %s witnesses have refused: %s"
                            .formatted(threshold, refusers.size(), roster.size(), some(refusers)),
                    refusers);
        }
        Mask heard = standing.signers().with(standing.refusers());
        throw new TimeoutException("only %s of the %s signatures have come in time, and %s refusals; no answer from %s"
                .formatted(
                        standing.signers().size(),
                        threshold,
                        refusers.size(),
                        some(IntStream.range(0, roster.size())
                                .filter(witness -> !heard.has(witness))
                                .mapToObj(roster::witnessName)
                                .toList())));
    }

    private static String some(List<String> names) {
        return String.join(", ", Iterables.limit(names, MAX_NAMES))
                + (names.size() > MAX_NAMES ? " and " + (names.size() - MAX_NAMES) + " more" : "");
    }
}
