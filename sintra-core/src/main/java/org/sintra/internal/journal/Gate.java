package org.sintra.internal.journal;

import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Sees to it that nothing is written once the journal's lock is released, when another process may hold it. */
final class Gate implements Closeable {
    @FunctionalInterface
    interface Task<T> {
        T run() throws IOException;
    }

    private final ReadWriteLock passage = new ReentrantReadWriteLock();
    private final Closeable journalLock;
    private boolean isClosed;

    Gate(Closeable journalLock) {
        this.journalLock = journalLock;
    }

    <T> T pass(Task<T> task) throws IOException {
        passage.readLock().lock();
        try {
            if (isClosed) {
                throw new IOException("it is closed");
            }
            return task.run();
        } finally {
            passage.readLock().unlock();
        }
    }

    @Override
    public void close() throws IOException {
        passage.writeLock().lock();
        try {
            isClosed = true;
            journalLock.close();
        } finally {
            passage.writeLock().unlock();
        }
    }
}
