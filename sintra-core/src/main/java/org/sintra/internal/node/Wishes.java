package org.sintra.internal.node;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.Proposal;
import org.sintra.internal.keys.PublicGroup;

/** The wishes for a new epoch that an application has made to its node, and not yet seen fulfilled. Thread-safe. */
final class Wishes {
    /** A wish is fulfilled by any later epoch, or if it is for a change, by the end of the term. */
    private record Open(long epoch, Optional<Proposal> change, CompletableFuture<PublicGroup> result) {}

    private final EpochWatch watch;
    private final Executor callbacks;
    private final Queue<Open> open = new ConcurrentLinkedQueue<>();

    Wishes(EpochWatch watch, Executor callbacks) {
        this.watch = watch;
        this.callbacks = callbacks;
        watch.addListener(this::review);
    }

    CompletableFuture<PublicGroup> add(Order.Wish wish, BiConsumer<Order.Wish, Consumer<Order.Answer>> keeper) {
        Open added = new Open(watch.membership().group().epoch().number(), wish.change(), new CompletableFuture<>());
        open.add(added);
        keeper.accept(wish, answer -> {
            if (!answer.isTaken()) {
                end(added, () -> added.result().completeExceptionally(new IllegalStateException(answer.text())));
            }
            review();
        });
        return added.result();
    }

    void failAll(Supplier<RuntimeException> failure) {
        open.forEach(wish -> end(wish, () -> wish.result().completeExceptionally(failure.get())));
    }

    private void review() {
        for (Open wish : open) {
            Membership member = watch.membership();
            PublicGroup now = member.hasLeft() ? watch.latest() : member.group();
            if (wish.change().isEmpty()
                    ? now.epoch().number() > wish.epoch()
                    : now.epoch().term() > wish.epoch()) {
                boolean isAnother = wish.change()
                        .filter(change -> !change.isCarriedOutIn(now.keys().lineage()))
                        .isPresent();
                end(wish, () -> {
                    if (isAnother) {
                        wish.result()
                                .completeExceptionally(new IllegalStateException(
                                        "the group has carried out another change of membership"));
                    } else {
                        wish.result().complete(now);
                    }
                });
            }
        }
    }

    private void end(Open wish, Runnable completion) {
        if (open.remove(wish)) {
            callbacks.execute(completion);
        }
    }
}
