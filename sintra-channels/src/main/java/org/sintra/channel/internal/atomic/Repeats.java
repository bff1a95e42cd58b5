package org.sintra.channel.internal.atomic;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.sintra.channel.internal.atomic.Kept.Remembered;
import org.sintra.channel.internal.atomic.Trail.Stretch;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.Sealed;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.Event;
import org.sintra.internal.machine.Host;
import org.sintra.internal.wire.Hash;

/**
 * Knows the latest of the outsiders' ciphertexts, since several parties may submit the same one. It is the same at every
 * party: the channel's state ends in its {@link Trail}, and a checkpoint brings the ids.
 *
 * <p>The ids are journalled in pages, and leave the window a page at a time.
 */
final class Repeats {
    private static final int MAX_PAGE_IDS = 64;

    /** The most that a window holds. */
    static final int MAX_IDS = ChannelLimits.REMEMBERED_CIPHERTEXTS + MAX_PAGE_IDS;

    private final Host<ChannelMessage> host;
    private final int window;
    private final int pageIds;

    /** They reach back as far as the window did one slot ago, which is the one that a checkpoint needs. */
    private final Deque<Stretch> pages = new ArrayDeque<>();

    private final Map<Hash, Long> numbers = new HashMap<>();
    private Trail trail = Trail.NONE;

    Repeats(Host<ChannelMessage> host, int window) {
        this.host = host;
        this.window = window;
        this.pageIds = pageIds(window);
    }

    /** The pages of a trail that begins anew with these ids. */
    static List<Stretch> pagesOf(List<Hash> ids, int window) {
        List<Stretch> pages = new ArrayList<>();
        for (List<Hash> part : Lists.partition(ids, pageIds(window))) {
            pages.add(new Stretch(Stretch.endOf(pages), List.copyOf(part)));
        }
        return pages;
    }

    /** The ids that go over to the next term, the oldest first. */
    List<Hash> latest() {
        List<Hash> ids = pages.stream().flatMap(page -> page.ids().stream()).toList();
        return ids.subList(Math.max(0, ids.size() - Math.min(window, Ending.MAX_RECENT)), ids.size());
    }

    Trail trail() {
        return trail;
    }

    /** Goes back to the pages in the journal, given oldest first. */
    void recall(Trail end, List<Stretch> kept) {
        kept.forEach(this::addPage);
        trail = end;
    }

    /** Takes in a slot's batches, in their order, and returns the tips of those that repeat a ciphertext. */
    Set<Tip> admit(List<Batch> batches) {
        long start = windowStart(trail);
        forgetBefore(start);
        ImmutableSet.Builder<Tip> repeats = ImmutableSet.builder();
        Set<Hash> fresh = new LinkedHashSet<>();
        for (Batch batch : batches) {
            if (batch.content() instanceof Sealed sealed && sealed.isOutsiders()) {
                Hash id = sealed.ciphertext().hash();
                if (numbers.containsKey(id) || !fresh.add(id)) {
                    host.note(Event.REPEAT);
                    repeats.add(batch.tip());
                }
            }
        }
        append(List.copyOf(fresh));
        return repeats.build();
    }

    /** Whether these are just the ids in the window that ends so. */
    boolean isWindow(Stretch stretch, Trail end) {
        return stretch.start().count() == windowStart(end) && stretch.end().equals(end);
    }

    void jumpTo(Stretch stretch) {
        forgetBefore(Long.MAX_VALUE);
        trail = stretch.start();
        append(stretch.ids());
    }

    /** Gives the window that ends in a trail, if that is the present one or the one before the latest slot. */
    Function<Trail, Optional<Stretch>> snapshot() {
        List<Stretch> held = List.copyOf(pages);
        return end -> {
            long start = windowStart(end);
            List<Stretch> inside =
                    held.stream().filter(page -> page.start().count() >= start).toList();
            List<Hash> ids = inside.stream()
                    .flatMap(page -> page.ids().stream())
                    .limit(end.count() - start)
                    .toList();
            return Optional.of(
                            new Stretch(inside.isEmpty() ? end : inside.get(0).start(), ids))
                    .filter(stretch -> isWindow(stretch, end));
        };
    }

    private static int pageIds(int window) {
        return Ints.constrainToRange(window / 2, 1, MAX_PAGE_IDS);
    }

    private long windowStart(Trail end) {
        return Math.max(0, end.count() - window) / pageIds * pageIds;
    }

    private void append(List<Hash> ids) {
        if (ids.isEmpty()) {
            return;
        }
        List<Hash> unpaged = new ArrayList<>(ids);
        if (trail.count() % pageIds != 0) {
            Stretch partial = pages.removeLast();
            host.withdraw((to, said) ->
                    said instanceof Remembered kept && kept.page().start().equals(partial.start()));
            unpaged.addAll(0, partial.ids());
            trail = partial.start();
        }
        for (List<Hash> part : Lists.partition(unpaged, pageIds)) {
            Stretch page = new Stretch(trail, List.copyOf(part));
            host.say(Host.NOBODY, new Remembered(page));
            addPage(page);
            trail = page.end();
        }
    }

    private void addPage(Stretch page) {
        pages.add(page);
        long number = page.start().count();
        for (Hash id : page.ids()) {
            numbers.put(id, number++);
        }
    }

    private void forgetBefore(long start) {
        if (pages.isEmpty() || pages.getFirst().start().count() >= start) {
            return;
        }
        pages.removeIf(page -> page.start().count() < start);
        numbers.values().removeIf(number -> number < start);
        host.withdraw((to, said) ->
                said instanceof Remembered kept && kept.page().start().count() < start);
    }
}
