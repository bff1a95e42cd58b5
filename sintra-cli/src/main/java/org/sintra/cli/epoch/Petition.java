package org.sintra.cli.epoch;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.sintra.cli.io.StandardError;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.keys.PartyFolder;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.node.Remote;
import org.sintra.internal.text.Printable;

/** Gives an operator's wish to its running party, and watches what comes of it. */
final class Petition {
    private static final Duration POLL = Duration.ofMillis(100);

    /** The first steps pass faster than they could be read. */
    private static final Duration QUIET = Duration.ofSeconds(2);

    private final Remote remote;
    private final Stopwatch waited = Stopwatch.createStarted();
    private final Duration timeout;
    private final FolderReader reader;
    private final PartyFolder before;
    private PartyFolder folder;

    /** The party rewrites its keys as it moves on. */
    @FunctionalInterface
    interface FolderReader {
        PartyFolder read() throws IOException;
    }

    Petition(Remote remote, FolderReader reader, Duration timeout) throws IOException {
        this.remote = remote;
        this.reader = reader;
        this.timeout = timeout;
        this.before = reader.read();
        this.folder = before;
        if (before.secrets().stake().isEmpty()) {
            throw new IOException(Printable.quoted(before.secrets().name())
                    + (before.isNewcomers() ? " has not been let into the group yet" : " has left the group"));
        }
    }

    PublicGroup group() {
        return before.group();
    }

    /** Returns what the party says that the next epoch is waiting for; or nothing if the goal has been reached meanwhile. */
    Optional<String> submit(Order.Wish wish, Predicate<PublicGroup> isGoal) throws IOException, InterruptedException {
        while (!hasReached(isGoal)) {
            Optional<Order.Answer> answer = call(wish);
            if (answer.isPresent() && answer.get().isTaken()) {
                return Optional.of(Printable.of(answer.get().text()));
            }
            if (answer.isPresent() && !rereadIfPast(answer.get())) {
                throw new IOException(
                        name() + " has refused: " + Printable.of(answer.get().text()));
            }
            pause(() -> "could not reach " + name() + " at "
                    + Printable.of(before.own().address().toString()) + "; it must be running");
        }
        return Optional.empty();
    }

    /** Says what is being waited for whenever that changes, and returns the group once the party is in an epoch that passes the test. */
    PublicGroup await(Predicate<PublicGroup> isGoal, String firstReport) throws IOException, InterruptedException {
        String said = "";
        String report = firstReport;
        while (!hasReached(isGoal)) {
            Optional<Order.Answer> answer = call(Order.Wish.REPORT);
            if (answer.isEmpty() || !rereadIfPast(answer.get())) {
                report = answer.map(given -> Printable.of(given.text())).orElse(name() + " does not answer");
                if (!report.equals(said) && waited.elapsed().compareTo(QUIET) > 0) {
                    said = report;
                    StandardError.say("waiting: " + report);
                }
                String last = report;
                pause(() -> "not done in time: " + last
                        + ". The group goes on with the keys that it has, and the request stands");
            }
        }
        return folder.group();
    }

    private boolean hasReached(Predicate<PublicGroup> isGoal) {
        return (folder.secrets().stake().isEmpty()
                        || folder.secrets().epoch() == folder.group().epoch().number())
                && isGoal.test(folder.group());
    }

    private Optional<Order.Answer> call(Order.Wish wish) {
        return remote.order(before.own(), Order.sign(folder.secrets(), Remote.stamp(), wish));
    }

    /** The answer is not signed, so only the party's files are believed. */
    private boolean rereadIfPast(Order.Answer answer) throws IOException {
        long known = folder.group().epoch().number();
        long entered = folder.secrets().epoch();
        if (answer.epoch() > entered) {
            folder = reader.read();
        }
        return folder.group().epoch().number() > known || folder.secrets().epoch() > entered;
    }

    private void pause(Supplier<String> failure) throws IOException, InterruptedException {
        if (waited.elapsed().compareTo(timeout) >= 0) {
            throw new IOException(failure.get());
        }
        Thread.sleep(POLL.toMillis());
    }

    private String name() {
        return Printable.quoted(before.secrets().name());
    }
}
