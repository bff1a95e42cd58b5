package org.sintra.channel;

import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;

/** A subscriber that notes what it is told: a position, "complete", or the class of an error. */
class Listener implements Flow.Subscriber<Delivery> {
    final BlockingQueue<Object> heard = new LinkedBlockingQueue<>();
    final Set<String> threads = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();

    Flow.Subscription subscription() {
        return subscription.join();
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
        threads.add(Thread.currentThread().getName());
        subscription.complete(given);
    }

    @Override
    public void onNext(Delivery delivery) {
        note(delivery.position());
    }

    @Override
    public void onError(Throwable failure) {
        note(failure.getClass());
    }

    @Override
    public void onComplete() {
        note("complete");
    }

    private void note(Object signal) {
        threads.add(Thread.currentThread().getName());
        heard.add(subscription.isDone() ? signal : "a signal before onSubscribe");
    }
}
