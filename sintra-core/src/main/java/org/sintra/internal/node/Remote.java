package org.sintra.internal.node;

import com.google.common.net.HostAndPort;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.group.Addresses;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.SecretKeys;
import org.sintra.internal.link.Letters;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;

/** Calls running parties from a command, and waits for their answers. */
public final class Remote implements AutoCloseable {
    private final EventLoop loop = new SingleThreadIoEventLoop(
            null, new DefaultThreadFactory("sintra-remote", true), NioIoHandler.newFactory());

    /** Empty if nobody of that group answers there. */
    public Optional<Order.Answer> order(PartySpec own, Order order) {
        return deliver(own, order).flatMap(reply -> Decoder.attempt(reply, Order.Answer::read));
    }

    /**
     * The group in the latest epoch that its parties know of, or those at some further addresses. It asks them all, since any may be
     * behind or lie. Empty if none has answered.
     */
    public Optional<PublicGroup> follow(PublicGroup known, List<HostAndPort> further) {
        Follower follower = new Follower(loop, known, later -> {});
        Set<HostAndPort> asked = new HashSet<>();
        boolean isAnswered = false;
        for (List<HostAndPort> due = addresses(known, further, asked);
                !due.isEmpty();
                due = addresses(onLoop(follower::group), further, asked)) {
            List<HostAndPort> round = due;
            for (CompletableFuture<Boolean> answer :
                    onLoop(() -> round.stream().map(follower::ask).toList())) {
                isAnswered |= answer.join();
            }
        }
        return isAnswered ? Optional.of(onLoop(follower::group)) : Optional.empty();
    }

    /** Empty if the party does not answer there, or has other keys. */
    public Optional<Outlook> status(PartySpec own, SecretKeys secrets) {
        return deliver(own, Order.sign(secrets, stamp(), Order.Wish.STATUS))
                .flatMap(reply -> Decoder.attempt(reply, Outlook::read));
    }

    /** For an order that is given now: the microseconds since 1970. */
    public static long stamp() {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the loop's end.
    public void close() {
        loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    }

    /** An operator is mostly on the party's host, from which the public address may lead nowhere, or out and back. */
    private Optional<Bytes> deliver(PartySpec own, Order order) {
        return Stream.of(Addresses.fromSameHost(own.listen()), own.address())
                .distinct()
                .flatMap(address -> Letters.send(loop, address, order.encode()).join().stream())
                .findFirst();
    }

    private static List<HostAndPort> addresses(PublicGroup group, List<HostAndPort> further, Set<HostAndPort> asked) {
        return Stream.concat(further.stream(), group.spec().parties().stream().map(PartySpec::address))
                .filter(asked::add)
                .toList();
    }

    private <T> T onLoop(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, loop).join();
    }
}
