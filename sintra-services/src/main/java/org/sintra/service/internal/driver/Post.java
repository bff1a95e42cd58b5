package org.sintra.service.internal.driver;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.HashCode;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;
import org.sintra.ClosedException;
import org.sintra.channel.Channel;
import org.sintra.channel.GapException;
import org.sintra.channel.SecureAtomicChannel;
import org.sintra.channel.internal.lane.Tap;
import org.sintra.internal.keys.EmptyKeyring;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.node.NodeRuntime;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.replica.Replica;
import org.sintra.service.internal.replica.ReplicaEvent;
import org.sintra.service.internal.replica.ReplicaHost;
import org.sintra.service.internal.tls.Gateway;

/** The place of a replica in one term: all that it can do beside using its disk. It is used on the replica's thread. */
final class Post implements ReplicaHost {
    private static final Duration ROOM_POLL = Duration.ofMillis(10);
    private static final int MAX_QUEUED_ANSWERS = 16;
    private static final Logger LOG = LogManager.getLogger(ReplicaDriver.class);

    /** What the replicas of all terms share. */
    record Fixtures(
            NodeRuntime runtime,
            Gateway gateway,
            Channel channel,
            Tap tap,
            ReplicaThread thread,
            Signer signer,
            Consumer<Map<String, Key>> onClients) {}

    final Realm realm;
    final Replica replica;
    private final Fixtures fixtures;
    private final Channel channel;
    private final ReplicaThread thread;
    private @Nullable Peers peers;
    private long ordered;
    private boolean isRoomAwaited;
    private boolean hasLoggedThrow;
    private boolean isOver;

    Post(Realm realm, Fixtures fixtures, Function<ReplicaHost, Replica> factory) {
        this.realm = realm;
        this.fixtures = fixtures;
        this.channel = fixtures.channel();
        this.thread = fixtures.thread();
        this.replica = factory.apply(this);
    }

    long term() {
        return realm.group().epoch().term();
    }

    /** How many of this party's messages are known to be ordered. */
    long ordered() {
        return ordered;
    }

    /** Whether the party is in this term now. Otherwise the replica only reads, or serves its snapshot. */
    boolean isLive() {
        Membership member = fixtures.runtime().membership();
        return !member.hasLeft() && member.group().epoch().term() == term();
    }

    void end() {
        isOver = true;
        dialPeers(false);
    }

    @Override
    public Keyring keyring() {
        Membership member = fixtures.runtime().membership();
        if (!member.hasLeft() && member.group().epoch().term() == term()) {
            return member.keyring();
        }
        boolean wasMember = term() <= member.group().epoch().term();
        return new EmptyKeyring(
                wasMember ? realm.group().epoch().names().indexOf(member.name()) : -1,
                realm.group().verifier());
    }

    /** Nobody else sends on the channel, so what has room now is taken, under the next number. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // If it fails, the channel has ended, and so will the replica.
    public OptionalLong submit(Bytes message, boolean isCiphertext) {
        if (!isLive()) {
            return OptionalLong.empty();
        }
        if (!channel.canSend()) {
            awaitRoom();
            return OptionalLong.empty();
        }
        try {
            if (!isCiphertext) {
                return OptionalLong.of(channel.send(message.unwrap()));
            }
            long sequence = channel.nextSequence();
            ((SecureAtomicChannel) channel)
                    .sendCiphertextAsync(message.unwrap())
                    .thenRun(() -> thread.post(() -> ordered = Math.max(ordered, sequence + 1)));
            return OptionalLong.of(sequence);
        } catch (ClosedException e) {
            // The party has begun to leave just now; or the channel has ended, which the driver hears of.
            return OptionalLong.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the state machine has left its thread interrupted", e);
        }
    }

    @Override
    public Answer.Signed sign(String client, Ask.Sign ask) {
        Membership member = fixtures.runtime().membership();
        boolean agrees = !member.hasLeft()
                && ask.message().stream().allMatch(message -> message.hash().equals(ask.digest()))
                && fixtures.signer().agrees(client, ask.digest(), ask.message());
        return new Answer.Signed(
                ask.id(),
                member.group().epoch().number(),
                agrees
                        ? Optional.of(member.signForClient(
                                HashCode.fromBytes(ask.digest().bytes().unwrap())))
                        : Optional.empty());
    }

    @Override
    public long seek(long position) {
        try {
            channel.seek(position);
            return position;
        } catch (GapException gap) {
            return gap.nextAvailable();
        }
    }

    @Override
    public void keepFrom(long position) {
        fixtures.tap().keepFrom(position);
    }

    @Override
    public void dialPeers(boolean isWanted) {
        Optional.ofNullable(peers).ifPresent(Peers::close);
        peers = isWanted
                ? new Peers(
                        fixtures.gateway(),
                        realm,
                        party -> party != keyring().self(),
                        thread,
                        new Peers.Hearer(
                                MAX_QUEUED_ANSWERS, answer -> true, replica::onPeerAnswer, replica::onPeerUnlinked))
                : null;
    }

    @Override
    public void sendToPeer(int peer, Ask ask) {
        requireNonNull(peers).send(peer, ask);
    }

    @Override
    public void after(Duration delay, Runnable action) {
        thread.after(delay, () -> {
            if (!isOver) {
                action.run();
            }
        });
    }

    @Override
    public void onClients(Map<String, Key> now) {
        fixtures.onClients().accept(now);
    }

    /** A client can have that happen at will, so only the first is a warning. */
    @Override
    public void onThrown(String client, Exception thrown) {
        LOG.log(
                hasLoggedThrow ? Level.DEBUG : Level.WARN,
                "The state machine of the {} threw {} at {} for the client {}. Further ones are logged at the level DEBUG",
                realm,
                Printable.of(thrown.toString()),
                Arrays.stream(thrown.getStackTrace())
                        .findFirst()
                        .map(Object::toString)
                        .orElse("an unknown place"),
                Printable.quoted(client));
        hasLoggedThrow = true;
    }

    @Override
    public void warn(String what) {
        warn(realm, what);
    }

    static void warn(Realm realm, String what) {
        LOG.warn("The replica of the {}: {}", realm, what);
    }

    /** Whoever has been warned of a fetch is told of its end, after which the parties that have left may be stopped. */
    @Override
    public void note(ReplicaEvent event) {
        if (event == ReplicaEvent.SNAPSHOT_FETCHED) {
            warn("it has fetched the snapshot");
        } else {
            LOG.trace("The replica of the {}: {}", realm, event);
        }
    }

    private void awaitRoom() {
        if (!isRoomAwaited) {
            isRoomAwaited = true;
            after(ROOM_POLL, () -> {
                isRoomAwaited = false;
                replica.onRoom();
            });
        }
    }
}
