package org.sintra.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.channel.Batches.pairs;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Flow;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.ClosedException;

/** The numbers are those of the rules of Reactive Streams, which {@link Flow} follows. */
class DeliverySubscriptionTest {
    private final Inbox inbox = new Inbox(1 << 20, Runnable::run, () -> {}, position -> {});
    private final Listener listener = new Listener();

    @Test
    void noMoreComesThanWasRequested() { // 1.1, 3.8
        subscribe(listener);
        inbox.deliver(pairs(0, 6), 6);
        assertThat(listener.heard).isEmpty();

        listener.subscription().request(1);
        listener.subscription().request(2);

        assertThat(listener.heard).containsExactly(0L, 1L, 2L);
    }

    @Test
    void demandDoesNotOverflow() { // 3.17
        subscribe(listener);
        listener.subscription().request(Long.MAX_VALUE);
        listener.subscription().request(Long.MAX_VALUE);

        inbox.deliver(pairs(0, 2), 2);

        assertThat(listener.heard).containsExactly(0L, 1L);
    }

    @Test
    void aClosedChannelCompletesOnceAfterItsLastMessageAndNeedsNoDemandForThat() { // 1.5, 1.7, 2.9
        subscribe(listener);
        inbox.deliver(pairs(0, 2), 2);
        inbox.closeByVote("closed");
        assertThat(listener.heard).isEmpty();

        listener.subscription().request(2);
        assertThat(listener.heard).containsExactly(0L, 1L, "complete");

        listener.subscription().request(-1);
        assertThat(listener.heard).hasSize(3);
    }

    @Test
    void anyOtherEndIsAnError() { // 1.4
        subscribe(listener);

        inbox.end("aborted");

        assertThat(listener.heard).containsExactly(ClosedException.class);
    }

    @Test
    void aGapIsAnError() { // 1.4
        subscribe(listener);
        listener.subscription().request(1);

        inbox.deliver(pairs(10, 12), 12);
        inbox.replayed(0, 10, pairs(10, 12));

        assertThat(listener.heard).containsExactly(GapException.class);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, -1})
    void aRequestForNothingIsAnError(long count) { // 3.9
        subscribe(listener);

        listener.subscription().request(count);

        assertThat(listener.heard).containsExactly(IllegalArgumentException.class);
    }

    @Test
    void aSecondSubscriberIsTurnedAwayAndDoesNotDisturbTheFirst() { // 1.9
        Listener second = new Listener();
        subscribe(listener);
        listener.subscription().request(1);

        subscribe(second);
        second.subscription().cancel();
        inbox.deliver(pairs(0, 2), 2);

        assertThat(second.heard).containsExactly(IllegalStateException.class);
        assertThat(listener.heard).containsExactly(0L);
    }

    @Test
    void afterACancellationTheNextSubscriberGoesOnWhereTheLastStopped() { // 3.6, 3.7
        Listener next = new Listener();
        subscribe(listener);
        inbox.deliver(pairs(0, 2), 2);
        listener.subscription().request(1);
        listener.subscription().cancel();

        subscribe(next);
        listener.subscription().cancel();
        listener.subscription().request(5);
        next.subscription().request(5);
        inbox.deliver(pairs(2, 4), 4);

        assertThat(listener.heard).containsExactly(0L);
        assertThat(next.heard).containsExactly(1L, 2L, 3L);
    }

    @Test
    void aSubscriberThatThrowsIsCancelled() { // 2.13
        Listener broken = new Listener() {
            @Override
            public void onNext(Delivery delivery) {
                throw new ArithmeticException();
            }
        };
        subscribe(broken);
        inbox.deliver(pairs(0, 2), 2);
        assertThatThrownBy(() -> broken.subscription().request(2)).isInstanceOf(ArithmeticException.class);

        subscribe(listener);
        listener.subscription().request(2);

        assertThat(listener.heard).containsExactly(1L);
    }

    @Test
    void aNullSubscriberIsRefused() { // 1.9
        assertThatThrownBy(() -> subscribe(null)).isInstanceOf(NullPointerException.class);
    }

    /** Once the node has closed, callbacks run on the caller's thread, as they do here. */
    @Test
    void theStackDoesNotGrowWithTheBacklogOfAClosedNode() { // 3.3
        Set<Long> depths = new HashSet<>();
        Listener oneByOne = new Listener() {
            @Override
            public void onNext(Delivery delivery) {
                depths.add(StackWalker.getInstance().walk(Stream::count));
                subscription().request(1);
            }
        };
        inbox.deliver(List.of(Batches.at(0, 3000)), 3000);
        inbox.closeByVote("closed");
        inbox.end("the node is closed");

        subscribe(oneByOne);
        oneByOne.subscription().request(1);

        assertThat(oneByOne.heard).containsExactly("complete");
        assertThat(depths).hasSize(1);
    }

    private void subscribe(Listener subscriber) {
        DeliverySubscription.start(inbox, Runnable::run, subscriber);
    }
}
