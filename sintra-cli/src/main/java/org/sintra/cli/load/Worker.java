package org.sintra.cli.load;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A process's side of a benchmark. It reads its {@link Assignment}, says that it is ready,
 * and then answers each {@link Cue} with a
 * trial and a {@link Testimony}. It ends when its input does, and at once if any thread throws.
 */
public final class Worker {
    /** Marks the lines for the conductor, since a library may print others. */
    public static final String PREFIX = "worker: ";

    /** Hands a message to the system under test. */
    @FunctionalInterface
    public interface Outlet {
        void send(byte[] message) throws InterruptedException;
    }

    private final Gson gson = new Gson();
    private final BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    private final BlockingQueue<Cue> cues = new LinkedBlockingQueue<>();
    private final Assignment assignment;
    private final Receipts receipts;
    private final @Nullable Sender[] senders;

    /** Null until the start. */
    private volatile @Nullable Meter meter;

    private volatile boolean hasBeenVictim;
    private volatile boolean hasMetGap;

    public Worker() throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> fail(failure));
        assignment = gson.fromJson(input.readLine(), Assignment.class);
        receipts = new Receipts(assignment.setup().senders());
        senders = new Sender[assignment.setup().senders()];
        assignment.senders().forEach(sender -> senders[sender] = new Sender(sender));
        new Thread(this::listen, "worker-input").start();
    }

    public static void fail(Throwable failure) {
        System.err.println(Throwables.getRootCause(failure));
        Runtime.getRuntime().halt(1);
    }

    public Assignment assignment() {
        return assignment;
    }

    /** Its party has fallen a whole retention behind, which only a victim may. */
    public void onGap() {
        checkState(hasBeenVictim, "a healthy party has fallen a whole retention behind");
        hasMetGap = true;
    }

    /** The state of a replica. */
    public Receipts receipts() {
        return receipts;
    }

    /** A party's channel has delivered this. */
    public void onDelivered(byte[] message) {
        Stamp stamp = Stamp.of(message);
        receipts.add(stamp, message);
        onArrived(stamp);
    }

    /** A replica applies this, and answers with the result. */
    public byte[] apply(byte[] command) {
        receipts.add(Stamp.of(command), command);
        return Arrays.copyOf(command, Stamp.BYTES);
    }

    /** A client has accepted this result. */
    public void onResult(byte[] result) {
        onArrived(Stamp.of(result));
    }

    /** Runs the trials, given the way out for each sender of this process. It never returns. */
    public void run(IntFunction<Outlet> outletOf) throws InterruptedException {
        Map<Integer, Outlet> outlets = Maps.toMap(assignment.senders().boxed().toList(), outletOf::apply);
        inParallel(outlets, Sender::probe);
        say("ready");
        for (long trials = 1; ; trials++) {
            say(gson.toJson(perform(cues.take(), outlets, trials)));
        }
    }

    private Testimony perform(Cue cue, Map<Integer, Outlet> outlets, long trials) throws InterruptedException {
        checkState(!hasMetGap, "the party has missed messages in an earlier trial");
        Trial trial = new Trial(assignment.setup(), cue.load());
        long startNanos =
                System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(cue.startMillis() - System.currentTimeMillis());
        Meter started = new Meter(cue.load(), startNanos);
        meter = started;
        hasBeenVictim = hasBeenVictim || trial.isVictim(assignment.index());
        inParallel(outlets, (sender, outlet) -> sender.run(trial, outlet, startNanos));
        List<Long> delivered = assignment.isParty() ? receipts.await(trials) : List.of();
        return new Testimony(
                Maps.toMap(
                        outlets.keySet(),
                        sender -> requireNonNull(senders[sender]).checksum()),
                delivered,
                started.finish(),
                Footprint.liveHeapBytes(),
                Footprint.residentBytes());
    }

    private void onArrived(Stamp stamp) {
        Sender own = senders[stamp.sender()];
        Meter running = meter;
        if (running != null && stamp.sequence() > 0) {
            running.add(System.nanoTime(), stamp, own != null);
        }
        if (own != null) {
            own.onArrived(stamp.sequence());
        }
    }

    @FunctionalInterface
    private interface Job {
        void run(Sender sender, Outlet outlet) throws InterruptedException;
    }

    private void inParallel(Map<Integer, Outlet> outlets, Job job) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        outlets.forEach((index, outlet) -> threads.add(new Thread(
                () -> {
                    try {
                        job.run(requireNonNull(senders[index]), outlet);
                    } catch (InterruptedException e) {
                        fail(e);
                    }
                },
                "worker-sender")));
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private void listen() {
        input.lines().forEach(line -> cues.add(gson.fromJson(line, Cue.class)));
        System.exit(0);
    }

    private static void say(String line) {
        System.out.println(PREFIX + line);
    }
}
