package org.sintra.testkit.internal.service;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.HashCode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.sintra.crypto.RSAThresholdSignature;
import org.sintra.crypto.internal.rsa.Modulus;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.replica.Caller;
import org.sintra.service.internal.site.Courier;
import org.sintra.service.internal.site.Dispatch;
import org.sintra.service.internal.site.Passes;
import org.sintra.testkit.internal.world.Violation;

/** A courier's connections. It is charged for threshold RSA with 2,048 bits, although its key is shorter. At a Byzantine node it mishandles letters in both directions. */
final class SimulatedEmbassy implements Courier.Host, SimulatedDialer.Listener {
    private static final long SHARE_MICROS = 8300;
    private static final long COMBINING_MICROS = 1100;
    private static final int MISSING_SIGNATURE_BYTES =
            (RSAThresholdSignature.MIN_BITS - Modulus.FEWEST_BITS) / Byte.SIZE;

    /** More than a letter without updates has. */
    private static final int SMALL_BYTES = 130;

    private enum Trick {
        NONE,
        DROP_ALL,
        DROP_SOME,
        DROP_LARGE,
        DELAY,
        ALTER,
        REPEAT
    }

    private final Stage stage;
    private final Frontier frontier;
    private final SimulatedReplica replica;
    private final Membership member;
    private final Key key;
    private final SimulatedDialer peers;
    private final Passes passes;
    private final Trick trick;
    private final Map<Key, Caller> envoys = new HashMap<>();
    private Bytes lastLetter = Bytes.EMPTY;
    private long busyUntil;
    private boolean isOpen;

    SimulatedEmbassy(Stage stage, Frontier frontier, SimulatedReplica replica) {
        this.stage = stage;
        this.frontier = frontier;
        this.replica = replica;
        this.member = stage.members().get(replica.node().party());
        this.key = Key.of(member.signingKey().verifyingKey());
        this.peers = new SimulatedDialer(stage, key, this);
        this.passes = new Passes(frontier.atlas());
        this.trick = replica.node().isHonest() ? Trick.NONE : stage.world().pick(List.of(Trick.values()));
    }

    /** Until when its answers wait for its signing. */
    long busyUntil() {
        return busyUntil;
    }

    void open(Courier courier) {
        if (!isOpen) {
            isOpen = true;
            courier.start(member.group(), member.self());
            IntStream.range(0, stage.world().parties())
                    .filter(party -> party != member.self())
                    .forEach(peers::dial);
        }
    }

    void close() {
        peers.close();
    }

    @Override
    public Bytes endorse(Hash digest) {
        charge(SHARE_MICROS);
        return member.signForSite(HashCode.fromBytes(digest.bytes().unwrap()));
    }

    @Override
    public void ask(int peer, Ask ask) {
        peers.send(peer, ask);
    }

    @Override
    public void send(int site, int receiver, Bytes pass, Bytes letter) {
        if (!letter.equals(lastLetter)) {
            lastLetter = letter;
            charge(COMBINING_MICROS);
        }
        boolean isHonest = replica.node().isHonest();
        replica.node()
                .after(
                        busyUntil - stage.world().timeline().now(),
                        () -> mishandle(
                                letter,
                                sent -> frontier.carry(
                                        site,
                                        sent.size() + MISSING_SIGNATURE_BYTES,
                                        there -> there.embassyOf(receiver)
                                                .ifPresent(embassy -> embassy.receive(key, isHonest, pass, sent)))));
    }

    @Override
    public void after(Duration delay, Runnable action) {
        replica.later(TimeUnit.MICROSECONDS.convert(delay), running -> action.run());
    }

    @Override
    public void warn(String what) {
        Violation.unless(
                !replica.node().isHonest()
                        || stage.world().honestNodes().stream()
                                .noneMatch(node -> what.startsWith(Printable.quoted(
                                        stage.members().get(node.party()).name()))),
                "blame: %s",
                what);
    }

    @Override
    public void onAnswer(int party, Answer answer) {
        replica.later(0, running -> running.courier().orElseThrow().onAnswer(party, answer));
    }

    @Override
    public void onUnlinked(int party, String why) {
        replica.later(0, running -> running.courier().orElseThrow().onUnlinked(party));
    }

    private void receive(Key caller, boolean isHonest, Bytes pass, Bytes letter) {
        if (!envoys.containsKey(caller)) {
            Violation.unless(
                    passes.honours(caller, pass) && !passes.honours(new Key(Bytes.wrap(new byte[Key.BYTES])), pass),
                    "admission: a pass is refused, or holds for another key");
            Caller envoy = envoyOf(caller, isHonest && trick == Trick.NONE);
            envoys.put(caller, envoy);
            replica.post(reception -> reception.onConnected(envoy));
        }
        Caller envoy = requireNonNull(envoys.get(caller));
        mishandle(letter, taken -> {
            stage.world()
                    .trace(() -> replica.node() + " receives "
                            + Dispatch.open(frontier.atlas(), taken)
                                    .map(Dispatch::toString)
                                    .orElse("a forgery"));
            replica.post(reception -> reception.onAsk(envoy, new Ask.Deliver(taken)));
        });
    }

    private void mishandle(Bytes letter, Consumer<Bytes> onwards) {
        if (trick == Trick.DELAY || trick == Trick.REPEAT) {
            replica.node().after(stage.within(5000), () -> onwards.accept(letter));
        }
        boolean passesNow = switch (trick) {
            case NONE, ALTER, REPEAT -> true;
            case DROP_ALL, DELAY -> false;
            case DROP_SOME -> !stage.oneIn(3);
            case DROP_LARGE -> letter.size() < SMALL_BYTES;
        };
        if (passesNow) {
            onwards.accept(
                    trick == Trick.ALTER && stage.oneIn(2)
                            ? Liar.altered(letter, stage.world().random())
                            : letter);
        }
    }

    private void charge(long micros) {
        busyUntil = Math.max(busyUntil, stage.world().timeline().now()) + micros;
    }

    private Caller envoyOf(Key caller, boolean isBlameless) {
        return new DeafCaller(caller, true, why -> {
            Violation.unless(
                    !isBlameless, "blame: an honest server of another site is turned away, since %s", why.phrase());
            envoys.remove(caller);
        });
    }
}
