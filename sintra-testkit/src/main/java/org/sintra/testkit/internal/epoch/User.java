package org.sintra.testkit.internal.epoch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.atomic.Secrecy;
import org.sintra.channel.internal.fifo.FifoMachine;
import org.sintra.channel.internal.lane.Application;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.ChannelMachine;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Machine;
import org.sintra.internal.machine.Message;
import org.sintra.internal.runtime.Berth;
import org.sintra.internal.runtime.Continuity;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.DealtKeys;
import org.sintra.testkit.internal.world.Violation;

/**
 * A server's application on one channel. Its messages say who has sent them under which number, and it reads all from the
 * journal, so it goes on across restarts as a careful application would.
 */
final class User {
    static final long RETENTION_BYTES = 1 << 30;
    private static final Duration PERIOD = Duration.ofMillis(150);

    private final Server server;
    private final Site site;
    private final ChannelId channel;

    /** For each sender, the sequence number after the last that it has read. */
    private final Map<String, Long> read = new HashMap<>();

    /** The senders of whom it has read nothing since a gap. */
    private final Set<String> unsure = new HashSet<>();

    private long position;
    private boolean hasMetGap;

    /** The sequence number after the last that it wants to send. */
    private long quota;

    private boolean isWindingUp;
    private boolean hasLastMessage;

    User(Server server, Site site, ChannelId channel) {
        this.server = server;
        this.site = site;
        this.channel = channel;
    }

    void open(Life life) {
        new Session(life).open();
    }

    /** It sends one more. */
    void windUp() {
        isWindingUp = true;
    }

    boolean hasReadTheLastOf(User sender) {
        return sender.hasLastMessage && read.getOrDefault(sender.server.name(), 0L) == sender.quota;
    }

    @Override
    public String toString() {
        return server + " on " + channel.id();
    }

    private void onRead(PublicGroup group, long next, List<OrderedBatch> batches) {
        if (next > position) {
            Violation.unless(
                    group.epoch().term() > 0,
                    "validity: %s has met a gap from %s to %s in its first term",
                    this,
                    position,
                    next);
            site.feats.add(Feat.GAP, position > 0 || server.isFounder() ? 1 : 0);
            position = next;
            hasMetGap = true;
            unsure.addAll(read.keySet());
        }
        for (OrderedBatch batch : batches) {
            String sender = group.keys()
                    .lineage()
                    .at(batch.term())
                    .names()
                    .get(batch.batch().lane());
            Violation.unless(batch.messages().isPresent(), "validity: %s cannot open a batch of %s", this, sender);
            Iterator<Bytes> messages = batch.messages().orElseThrow().iterator();
            for (int offset = 0; messages.hasNext(); offset++) {
                Bytes message = messages.next();
                if (batch.position() + offset == position) {
                    onMessage(sender, batch.sequence() + offset, message);
                }
            }
        }
    }

    private void onMessage(String sender, long sequence, Bytes message) {
        site.trace(() -> this + " reads " + sender + " " + sequence + " at " + position);
        boolean maySkip = unsure.remove(sender) || (hasMetGap && !read.containsKey(sender));
        long expected = read.getOrDefault(sender, 0L);
        Violation.unless(
                message.equals(payload(sender, sequence)),
                "integrity: %s has read another message as number %s of %s",
                this,
                sequence,
                sender);
        Violation.unless(
                sequence == expected || (maySkip && sequence > expected),
                "order: %s has read number %s of %s in place of %s",
                this,
                sequence,
                sender,
                expected);
        if (channel.kind() == InstanceKind.ATOMIC_CHANNEL || channel.kind() == InstanceKind.SECURE_CHANNEL) {
            site.agree(server, channel.id() + " at " + position, sender + " " + sequence);
        }
        read.put(sender, sequence + 1);
        position++;
    }

    private static Bytes payload(String sender, long sequence) {
        return Bytes.utf8(sender + " " + sequence);
    }

    /** The channel as one process has it open. */
    private final class Session implements Application {
        private final Life life;
        private Consumer<Consumer<ChannelMachine>> machine = input -> {};
        private final long readBefore = position;
        private long next = -1;
        private long end;
        private boolean isDraining;

        Session(Life life) {
            this.life = life;
        }

        void open() {
            ChannelSettings settings = new ChannelSettings(true, RETENTION_BYTES);
            Secrecy secrecy = new Secrecy(
                    life.group().encryptor(DealtKeys.seeded(site.random.nextInt())),
                    ChannelLimits.REMEMBERED_CIPHERTEXTS);
            switch (channel.kind()) {
                case ATOMIC_CHANNEL -> open(AtomicMachine.blueprint(channel.id(), settings, this));
                case SECURE_CHANNEL ->
                    open(AtomicMachine.blueprint(channel.id(), settings, Optional.of(secrecy), this));
                default -> open(FifoMachine.blueprint(channel.id(), channel.kind(), settings, this));
            }
            tick();
        }

        @Override
        public List<Bytes> take(int maxBytes, int maxSingleBytes) {
            List<Bytes> taken = new ArrayList<>();
            while (next < quota) {
                taken.add(payload(server.name(), next++));
            }
            return taken;
        }

        @Override
        public int nextSize() {
            return 0;
        }

        @Override
        public Optional<Ciphertext> takeCiphertext(int maxBytes) {
            return Optional.empty();
        }

        @Override
        public boolean isFinished() {
            return false;
        }

        @Override
        public boolean drain() {
            isDraining = true;
            return next >= quota;
        }

        @Override
        public void resume(long nextSequence, boolean hasVotedToClose) {
            Violation.unless(
                    next < 0 || next == nextSequence || server.secrets().stake().isEmpty(),
                    "validity: %s had handed over %s messages, and its next machine has %s",
                    User.this,
                    next,
                    nextSequence);
            next = nextSequence;
            quota = Math.max(quota, next);
        }

        @Override
        public void deliver(List<OrderedBatch> batches, long newEnd) {
            Violation.unless(
                    newEnd >= (end == 0 ? readBefore : end),
                    "order: %s has gone back to position %s",
                    User.this,
                    newEnd);
            end = newEnd;
        }

        @Override
        public void determined(List<OrderedBatch> batches) {}

        @Override
        public void pruned(long oldest) {}

        @Override
        public long pinnedPosition() {
            return 0;
        }

        @Override
        public boolean isClearOf(long from, long to) {
            return true;
        }

        @Override
        public void ordered(long count) {}

        @Override
        public void laneLost() {
            throw new Violation("recovery: " + User.this + " has lost its lane");
        }

        @Override
        public void muted() {
            throw new Violation("recovery: " + User.this + " is mute");
        }

        @Override
        public void closed() {
            Violation.unless(
                    server.secrets().stake().isEmpty(),
                    "validity: the channel has closed for the member %s",
                    User.this);
        }

        private <M extends Message, T extends Machine<M> & ChannelMachine> void open(Blueprint<M, T> blueprint) {
            Continuity instances = life.party().instances().orElseThrow();
            Berth<M, T> berth = instances.berthFor(blueprint, new Berth.Owner() {
                @Override
                public void onRefused(Exception cause) {
                    throw new Violation("recovery: " + User.this + " cannot go on: " + cause, cause);
                }
            });
            machine = input -> berth.input(input::accept);
            instances.open(berth);
        }

        private void tick() {
            if (next >= 0 && next == quota && !isDraining && !hasLastMessage) {
                quota += 1 + site.random.nextInt(3);
                hasLastMessage = isWindingUp;
            }
            machine.accept(ChannelMachine::wake);
            if (position < end) {
                machine.accept(running -> running.replay(position, (asked, first, batches) -> {
                    if (asked == position) {
                        onRead(life.group(), first, batches);
                    }
                }));
            }
            life.after(PERIOD, this::tick);
        }
    }
}
