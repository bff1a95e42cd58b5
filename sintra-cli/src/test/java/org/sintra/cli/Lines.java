package org.sintra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Collects the lines of a process's output, which must be UTF-8, and lets a test wait for them. */
final class Lines {
    private final List<String> lines = new ArrayList<>();
    private final CompletableFuture<Void> end = new CompletableFuture<>();

    Lines(InputStream in) {
        new Thread(() -> collect(in)).start();
    }

    synchronized List<String> soFar() {
        return List.copyOf(lines);
    }

    List<String> all() throws Exception {
        end.get();
        return soFar();
    }

    /** False if the output ends, or a minute passes, before the condition holds. */
    synchronized boolean await(Predicate<List<String>> condition) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        while (!condition.test(lines) && !end.isDone() && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return condition.test(lines);
    }

    private void collect(InputStream in) {
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(in, UTF_8.newDecoder()))) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                add(line);
            }
        } catch (IOException e) {
            end.completeExceptionally(e);
        }
        finish();
    }

    private synchronized void add(String line) {
        lines.add(line);
        notifyAll();
    }

    private synchronized void finish() {
        end.complete(null);
        notifyAll();
    }
}
