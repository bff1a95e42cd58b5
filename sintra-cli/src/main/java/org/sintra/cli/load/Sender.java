package org.sintra.cli.load;

import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** One source of messages. With a rate, each is due at its time, however late it leaves; without, when there is room for it. */
final class Sender {
    /** To wake for each message of a high rate would cost more than to send it. The wait counts as latency. */
    private static final long LEAST_SLEEP_NANOS = 250_000;

    private final int index;
    private final Semaphore room = new Semaphore(0);
    private final AtomicLong arrived = new AtomicLong();
    private long sent;
    private long checksum;

    Sender(int index) {
        this.index = index;
    }

    /** Sends one message, and waits until it has arrived. */
    void probe(Worker.Outlet outlet) throws InterruptedException {
        send(outlet, new byte[Stamp.BYTES], System.nanoTime(), 0);
        room.acquire();
    }

    /** Sends for the whole trial, if it is among the load's senders, and returns when its last message has arrived. */
    void run(Trial trial, Worker.Outlet outlet, long startNanos) throws InterruptedException {
        Load load = trial.load();
        byte[] filler = new byte[load.size()];
        new Random(index).nextBytes(filler);
        long endNanos = startNanos + TimeUnit.SECONDS.toNanos(load.totalSeconds());
        room.release(load.inFlight());
        sleepUntil(startNanos);
        boolean isOver = index >= load.senders();
        for (long turn = index; !isOver; turn += load.senders()) {
            long planned = load.rate() == 0 ? 0 : startNanos + (long) (turn * 1e9 / load.rate());
            if (load.rate() > 0) {
                sleepUntil(planned - endNanos < 0 ? planned : endNanos);
            }
            room.acquire();
            long now = System.nanoTime();
            isOver = now - endNanos >= 0;
            send(
                    outlet,
                    filler,
                    load.rate() == 0 ? now : planned,
                    isOver && trial.isHealthy(index) ? trial.healthySenders() : 0);
        }
        room.acquire(load.inFlight());
    }

    /** Those before it count as arrived too, since a party that was frozen may have met a gap. */
    void onArrived(long sequence) {
        long before = arrived.getAndAccumulate(sequence + 1, Math::max);
        room.release((int) Math.max(0, sequence + 1 - before));
    }

    long checksum() {
        return checksum;
    }

    private void send(Worker.Outlet outlet, byte[] filler, long dueNanos, int closers) throws InterruptedException {
        byte[] message = new Stamp(index, sent++, dueNanos, closers).on(filler);
        checksum = Checksums.extend(checksum, message);
        outlet.send(message);
    }

    private static void sleepUntil(long nanos) {
        for (long left = nanos - System.nanoTime(); left > 0; left = nanos - System.nanoTime()) {
            LockSupport.parkNanos(Math.max(left, LEAST_SLEEP_NANOS));
        }
    }
}
