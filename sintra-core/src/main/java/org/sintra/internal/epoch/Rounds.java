package org.sintra.internal.epoch;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.sintra.internal.keys.PartyKey;

/** Decides when a party calls whom: one call at a time to each contact, and again if there has been cause meanwhile. */
final class Rounds {
    /** After a call that has brought nothing, so that nobody can make this party call without pause. */
    private static final Duration REST = Duration.ofMillis(10);

    /** After a reply that was work to read, and of no use. */
    private static final Duration LONG_REST = Duration.ofMillis(250);

    enum Outcome {
        NEWS,
        NOTHING,
        WASTE,
        FAILURE
    }

    /** Makes one call. */
    @FunctionalInterface
    interface Caller {
        void call(Contact contact, boolean hasNews, Consumer<Outcome> then);
    }

    private static final class Line {
        boolean isBusy;
        boolean isCalling;
        boolean isDue;
        boolean hasNews;
        boolean hasFailed;
        boolean hasAnswered;
    }

    private final BiConsumer<Duration, Runnable> timer;
    private final Caller caller;
    private final Map<Contact, Line> lines = new LinkedHashMap<>();

    Rounds(BiConsumer<Duration, Runnable> timer, Caller caller) {
        this.timer = timer;
        this.caller = caller;
    }

    /** A new contact is due. */
    void keepOnly(List<Contact> contacts) {
        lines.keySet().retainAll(contacts);
        for (Contact contact : contacts) {
            if (lines.putIfAbsent(contact, new Line()) == null) {
                requireNonNull(lines.get(contact)).isDue = true;
            }
        }
    }

    /** Has these contacts called, and those whose last call has failed. */
    void markDue(Predicate<Contact> test) {
        lines.forEach((contact, line) -> line.isDue |= test.test(contact) || line.hasFailed);
    }

    void onCalledBy(Predicate<Contact> test) {
        lines.forEach((contact, line) -> line.isDue |= test.test(contact));
    }

    void announce() {
        lines.values().forEach(line -> {
            line.hasNews = true;
            line.isDue = true;
        });
    }

    /** False only if the last call has failed, and no other is under way or due. */
    boolean isReachable(PartyKey party) {
        return lines.entrySet().stream()
                .anyMatch(line -> line.getKey().key().equals(party)
                        && (!line.getValue().hasFailed || line.getValue().isCalling || line.getValue().isDue));
    }

    /** Whether the last call that has ended was answered. Two group files may give one newcomer different addresses. */
    boolean isUp(Contact contact) {
        Line line = lines.get(contact);
        return line != null && line.hasAnswered;
    }

    void callAllDue() {
        lines.forEach(this::callIfDue);
    }

    private void callIfDue(Contact contact, Line line) {
        if (line.isBusy || !line.isDue || !line.equals(lines.get(contact))) {
            return;
        }
        boolean hadNews = line.hasNews;
        line.isBusy = true;
        line.isCalling = true;
        line.isDue = false;
        line.hasNews = false;
        caller.call(contact, hadNews, outcome -> {
            line.isCalling = false;
            line.hasFailed = outcome == Outcome.FAILURE;
            line.hasAnswered = !line.hasFailed;
            line.hasNews |= hadNews && line.hasFailed;
            line.isDue |= outcome == Outcome.NEWS;
            line.isBusy = outcome != Outcome.NEWS;
            if (line.isBusy) {
                timer.accept(outcome == Outcome.WASTE ? LONG_REST : REST, () -> {
                    line.isBusy = false;
                    callIfDue(contact, line);
                });
            }
        });
    }
}
