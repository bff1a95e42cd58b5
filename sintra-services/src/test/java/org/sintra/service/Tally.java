package org.sintra.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** Adds up numbers. Its commands are "add N", "whoami", "blob N" for N bytes, and some that fail. */
class Tally implements StateMachine {
    private long sum;

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static long number(byte[] result) {
        return Long.parseLong(new String(result, UTF_8));
    }

    @Override
    public byte[] apply(String client, byte[] command) {
        return Arrays.equals(command, bytes("whoami")) ? bytes(client) : apply(command);
    }

    @SuppressWarnings("unchecked")
    private static <E extends Exception> byte[] throwUndeclared(Exception checked) throws E {
        throw (E) checked;
    }

    synchronized void awaitSum(long wanted) throws InterruptedException {
        while (sum != wanted) {
            wait();
        }
    }

    @Override
    public synchronized byte[] apply(byte[] command) {
        notifyAll();
        List<String> words = Splitter.on(' ').splitToList(new String(command, UTF_8));
        return switch (words.get(0)) {
            case "add" -> bytes(Long.toString(sum += Long.parseLong(words.get(1))));
            case "blob" -> Arrays.copyOf(bytes(++sum + " "), Integer.parseInt(words.get(1)));
            case "null" -> null;
            case "disk" -> throw new IOError(new IOException("the disk is gone"));
            case "parse" -> throw new UncheckedIOException(new EOFException());
            case "checked" -> Tally.<RuntimeException>throwUndeclared(new TimeoutException());
            default -> {
                sum += 1000;
                throw new UnsupportedOperationException("said " + System.nanoTime());
            }
        };
    }

    @Override
    public byte[] query(byte[] query) {
        return bytes(Long.toString(sum));
    }

    @Override
    public void writeSnapshot(OutputStream out) throws IOException {
        new DataOutputStream(out).writeLong(sum);
    }

    @Override
    public synchronized void readSnapshot(InputStream in) throws IOException {
        notifyAll();
        sum = new DataInputStream(in).readLong();
    }
}
