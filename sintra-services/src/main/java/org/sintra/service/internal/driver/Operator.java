package org.sintra.service.internal.driver;

import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.text.Printable;
import org.sintra.internal.tls.Credentials;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.service.internal.tls.Dialer;

/** Casts a party's vote on a client from outside its process, by calling it with its own key. */
public final class Operator {
    private Operator() {}

    /**
     * Waits until the vote has been counted. Casting one twice does no harm, so it does that when the connection breaks.
     *
     * @throws IOException with one line that says why there was no answer in time
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the loop's end.
    public static Standing cast(Membership party, String service, Entry.Vote vote, Duration timeout)
            throws IOException, InterruptedException {
        Realm realm = new Realm(party.group(), service);
        EventLoop loop = new SingleThreadIoEventLoop(
                null, new DefaultThreadFactory("sintra-operator", true), NioIoHandler.newFactory());
        Ballot ballot = new Ballot(loop, realm, vote);
        loop.execute(() -> ballot.dialer.start(new Credentials(party.signingKey()), IntStream.of(party.self())));
        try {
            return ballot.counted.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException | ExecutionException e) {
            PartySpec spec = party.group().spec().parties().get(party.self());
            throw new IOException(
                    ballot.problem
                            .map(why -> "could not reach the " + realm + " of " + spec.name() + " at "
                                    + Printable.of(spec.address().toString()) + " (" + why + ")")
                            .orElse(
                                    spec.name()
                                            + " has taken the vote, and the group has not ordered it in time; it may yet count"),
                    e);
        } finally {
            loop.execute(ballot.dialer::close);
            loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        }
    }

    private static final class Ballot implements Dialer.Listener {
        final Dialer dialer;
        final Entry.Vote vote;
        final CompletableFuture<Standing> counted = new CompletableFuture<>();

        /** Empty while it is linked. */
        volatile Optional<String> problem = Optional.of("it has not answered");

        Ballot(EventLoop loop, Realm realm, Entry.Vote vote) {
            this.dialer = new Dialer(loop, realm, this);
            this.vote = vote;
        }

        @Override
        public void onAnswer(int party, Answer answer) {
            if (problem.isPresent()) {
                problem = Optional.empty();
                dialer.send(party, new Ask.Cast(vote));
            } else if (answer instanceof Answer.Counted result) {
                counted.complete(result.standing());
            }
        }

        @Override
        public void onUnlinked(int party, String why) {
            problem = Optional.of(why);
        }
    }
}
