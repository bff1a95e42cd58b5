package org.sintra.cli.demo;

import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.sintra.internal.keys.ClientFolders;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.tls.Credentials;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.kv.KeyValueStore;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.tls.Dialer;

/** Asks single servers what they hold, which a client never shows. */
final class Poll {
    private Poll() {}

    /** Asks each of the parties again and again until it gives this answer to the query. Returns those that have not in time. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a task.
    static Set<Integer> dissenters(
            Path clientFolder, Set<Integer> parties, Bytes query, Bytes expected, Duration patience)
            throws IOException, InterruptedException {
        ClientKeys keys = ClientFolders.read(clientFolder);
        Set<Integer> open = new ConcurrentSkipListSet<>(parties);
        CountDownLatch agreed = new CountDownLatch(parties.size());
        EventLoop loop = new SingleThreadIoEventLoop(
                null, new DefaultThreadFactory("sintra-poll", true), NioIoHandler.newFactory());
        Dialer dialer = new Dialer(loop, new Realm(keys.group(), KeyValueStore.ID), new Dialer.Listener() {
            @Override
            public void onAnswer(int party, Answer answer) {
                if (answer instanceof Answer.Peeked peeked
                        && peeked.outcome().map(Outcome::bytes).equals(Optional.of(expected))
                        && open.remove(party)) {
                    agreed.countDown();
                }
            }

            @Override
            public void onUnlinked(int party, String why) {}
        });
        try {
            loop.execute(() ->
                    dialer.start(new Credentials(keys.key()), parties.stream().mapToInt(Integer::intValue)));
            loop.scheduleWithFixedDelay(
                    () -> open.forEach(party -> dialer.send(party, new Ask.Peek(0, 0, query))),
                    0,
                    100,
                    TimeUnit.MILLISECONDS);
            return agreed.await(patience.toMillis(), TimeUnit.MILLISECONDS) ? Set.of() : new TreeSet<>(open);
        } finally {
            loop.execute(dialer::close);
            loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }
}
