package org.sintra.service.internal.driver;

import com.google.common.base.Stopwatch;
import com.google.common.hash.HashCode;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.client.Gathering;
import org.sintra.service.internal.client.Parties;
import org.sintra.service.internal.client.Verdict;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.tls.Dialer;

/** Gathers the shares of signatures. Its connections have an event loop, and each caller does the arithmetic on its own thread. It is thread-safe. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a task.
public final class SigningDriver {
    /** A party that refuses may merely not have registered the message yet. */
    private static final Duration ASK_AGAIN = Duration.ofMillis(100);

    /** What a call hears: an answer, or with none that the party can be asked. */
    private record Heard(PublicGroup group, int party, Optional<Answer.Signed> answer) {}

    private final EventLoop loop = new SingleThreadIoEventLoop(
            null, new DefaultThreadFactory("sintra-signing-client", true), NioIoHandler.newFactory());
    private final Realm realm;
    private final Lines lines;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, BlockingQueue<Heard>> calls = new ConcurrentHashMap<>();
    private volatile Parties parties; // Changed on the loop alone.
    private volatile boolean isUnwelcome;
    private volatile String unreached = "";

    public SigningDriver(ClientKeys keys, Consumer<PublicGroup> whenFollowed) {
        this.realm = new Realm(keys.group(), Signer.SERVICE_ID);
        this.parties = new Parties(realm);
        this.lines = new Lines(loop, realm, keys, new Listener(), later -> {
            parties = new Parties(realm);
            whenFollowed.accept(later);
        });
        loop.execute(lines::start);
    }

    /** The verdict's outcome has failed if the parties refuse. {@code culprits} hears the names of those whose shares are bad. */
    public Verdict sign(HashCode digest, Optional<Bytes> message, Duration timeout, Consumer<String> culprits)
            throws InterruptedException {
        Ask.Sign ask = new Ask.Sign(ids.getAndIncrement(), new Hash(Bytes.wrap(digest.asBytes())), message);
        BlockingQueue<Heard> heard = new LinkedBlockingQueue<>();
        calls.put(ask.id(), heard);
        try {
            onLoop(() -> parties.linked().forEach(party -> lines.dialer().send(party, ask)));
            return gather(ask, heard, Stopwatch.createStarted(), timeout, culprits);
        } finally {
            calls.remove(ask.id());
        }
    }

    public void close() {
        onLoop(lines::close);
        loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private Verdict gather(
            Ask.Sign ask, BlockingQueue<Heard> queue, Stopwatch waited, Duration timeout, Consumer<String> culprits)
            throws InterruptedException {
        Gathering gathering = new Gathering(realm.group(), ask.digest(), culprits);
        Stopwatch sinceAsked = Stopwatch.createStarted();
        while (waited.elapsed().compareTo(timeout) < 0 && !loop.isShuttingDown() && !isUnwelcome) {
            Heard heard = queue.poll(ASK_AGAIN.toNanos(), TimeUnit.NANOSECONDS);
            if (sinceAsked.elapsed().compareTo(ASK_AGAIN) >= 0) {
                sinceAsked.reset().start();
                gathering
                        .refusers()
                        .forEach(party -> onLoop(() -> lines.dialer().send(party, ask)));
            }
            if (heard == null) {
                continue;
            }
            gathering = gathering.in(heard.group());
            if (heard.answer().isEmpty()) {
                onLoop(() -> lines.dialer().send(heard.party(), ask));
                continue;
            }
            Optional<Outcome> outcome =
                    gathering.take(heard.party(), heard.answer().get());
            if (outcome.isPresent()) {
                return new Verdict.Answered(outcome.get());
            }
        }
        return new Verdict.Unknown(
                loop.isShuttingDown()
                        ? "the client was closed"
                        : isUnwelcome
                                ? "the " + realm + " does not admit this client"
                                : "the " + realm + " has not answered in time" + gathering.refusals() + unreached);
    }

    private void onLoop(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException closed) {
            // The caller sees that at its next look.
        }
    }

    private final class Listener implements Dialer.Listener {
        /** A faulty party can answer without end, but a call holds only so many of each one's answers. */
        @Override
        public void onAnswer(int party, Answer answer) {
            if (answer instanceof Answer.Signed signed) {
                tell(calls.get(signed.id()), new Heard(realm.group(), party, Optional.of(signed)));
            } else if (answer instanceof Answer.Status status && parties.onStatus(party, status)) {
                calls.values().forEach(call -> tell(call, new Heard(realm.group(), party, Optional.empty())));
                review();
            }
        }

        @Override
        public void onUnlinked(int party, String why) {
            parties.onUnlinked(party, why);
            review();
        }

        private void review() {
            isUnwelcome = parties.isUnwelcome();
            unreached = parties.unreached();
        }

        private void tell(@Nullable BlockingQueue<Heard> call, Heard heard) {
            if (call != null) {
                call.removeIf(earlier -> earlier.party() == heard.party()
                        && earlier.answer().isPresent() == heard.answer().isPresent());
                call.add(heard);
            }
        }
    }
}
