package org.sintra.cli.load;

import com.google.common.primitives.Longs;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** Adds up what a party delivers, and keeps the sums as they stood at the end of the latest trial. It is thread-safe. */
public final class Receipts {
    /** A checksum of each sender's messages, and after those one of the order of the senders. */
    private final long[] sums;

    private final long[] sumsAtEnd;
    private long closers;
    private long endedTrials;

    Receipts(int senders) {
        this.sums = new long[senders + 1];
        this.sumsAtEnd = new long[senders + 1];
    }

    public synchronized void write(OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(stream);
        for (long value : Longs.concat(new long[] {closers, endedTrials}, sums, sumsAtEnd)) {
            out.writeLong(value);
        }
    }

    public synchronized void read(InputStream stream) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        closers = in.readLong();
        endedTrials = in.readLong();
        for (long[] values : List.of(sums, sumsAtEnd)) {
            for (int i = 0; i < values.length; i++) {
                values[i] = in.readLong();
            }
        }
        notifyAll();
    }

    synchronized void add(Stamp stamp, byte[] message) {
        int order = sums.length - 1;
        sums[stamp.sender()] = Checksums.extend(sums[stamp.sender()], message);
        sums[order] = Checksums.extend(sums[order], stamp.sender());
        if (stamp.closers() > 0 && ++closers == stamp.closers()) {
            System.arraycopy(sums, 0, sumsAtEnd, 0, sums.length);
            closers = 0;
            endedTrials++;
            notifyAll();
        }
    }

    /** Waits until so many trials have ended, and returns the sums. */
    synchronized List<Long> await(long trials) throws InterruptedException {
        while (endedTrials < trials) {
            wait();
        }
        return Longs.asList(sumsAtEnd.clone());
    }
}
