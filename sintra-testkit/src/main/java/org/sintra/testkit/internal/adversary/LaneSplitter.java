package org.sintra.testkit.internal.adversary;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sintra.channel.internal.fifo.Attestation;
import org.sintra.channel.internal.fifo.FifoMessage;
import org.sintra.channel.internal.fifo.FifoMessage.Certified;
import org.sintra.channel.internal.fifo.FifoMessage.Echo;
import org.sintra.channel.internal.fifo.FifoMessage.Streamed;
import org.sintra.channel.internal.fifo.Mark;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Messages;
import org.sintra.channel.internal.lane.Sealed;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Traffic;
import org.sintra.testkit.internal.world.Contents;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Transfer;

/**
 * On a reliable or consistent channel, streams a second chain to some parties and echoes both. It makes every
 * certificate on that chain that it can, and gives each to one party.
 */
final class LaneSplitter extends Tamperer {
    private enum Flaw {
        NONE,
        BAD_SIGNATURE,
        SEALED,
        AFTER_THE_LAST
    }

    /** The marks of its real lane, and what stands in their place on the other chain. */
    private final Map<Tip, Mark> forkedMarks = new HashMap<>();

    private final Map<Tip, Batch> forks = new LinkedHashMap<>();
    private final int firstForked;
    private final Flaw flaw;
    private final boolean sendsBoth;

    /** If present, the only party that gets the real chain, so that the other wins. */
    private final Optional<Integer> spared;

    LaneSplitter(SimulatedNode node) {
        super(node);
        firstForked = 1 + random.nextInt(3);
        flaw = random.nextInt(3) == 0 ? world.pick(List.of(Flaw.values())) : Flaw.NONE;
        sendsBoth = random.nextBoolean();
        spared = Optional.of(world.pick(world.honestNodes()).party()).filter(party -> random.nextBoolean());
        world.wiretap(transfer -> transfer.contents()
                .filter(seen -> transfer.from().isHonest())
                .ifPresent(seen -> {
                    certifyFork(seen);
                    tempt(transfer, seen);
                }));
    }

    @Override
    protected List<FifoMessage> fifo(Scope scope, FifoMessage message) {
        if (!(message instanceof Streamed streamed)) {
            return List.of(message);
        }
        Batch real = streamed.batch();
        Mark parent = real.parent().number() == 0
                ? Mark.origin(keyring.verifier(), scope, node.party())
                : forkedMarks.get(real.parent());
        if (parent == null) {
            return List.of(message);
        }
        Batch fork =
                forks.computeIfAbsent(real.tip(), tip -> tip.number() < firstForked ? real : forkFrom(scope, parent));
        Mark mark = parent.after(fork);
        forkedMarks.put(real.tip(), mark);
        FifoMessage echo = new Echo(mark, keyring.signShare(mark.echo(scope)));
        if (spared.map(party -> party != recipient()).orElseGet(this::isRecipientMisled)) {
            return sendsBoth ? List.of(new Streamed(fork), echo, message) : List.of(new Streamed(fork), echo);
        }
        return sendsBoth ? List.of(message, new Streamed(fork)) : List.of(message);
    }

    private Batch forkFrom(Scope scope, Mark parent) {
        Bytes payload = Bytes.utf8("fork");
        return Batch.sign(
                keyring,
                flaw == Flaw.BAD_SIGNATURE ? scope.child("elsewhere", 0) : scope,
                parent.tip(),
                flaw == Flaw.SEALED
                        ? Sealed.byOutsider(new Ciphertext(payload, payload))
                        : Messages.of(List.of(payload)),
                flaw == Flaw.AFTER_THE_LAST);
    }

    /** A party that has pulled the chain that won is offered its sequel, under numbers that it may have echoed. */
    private void tempt(Transfer transfer, Contents seen) {
        if (seen.message().orElse(null) instanceof FifoMessage.Ack ack
                && transfer.to().equals(node)) {
            forks.values().stream()
                    .filter(fork -> fork.parent().number() == ack.number())
                    .forEach(fork -> node.after(
                            0,
                            () -> node.inject(
                                    new Link(transfer.from().party(), Traffic.BULK),
                                    seen.envelope().around(new Streamed(fork)).bytes())));
        }
    }

    private void certifyFork(Contents seen) {
        if (seen.message().orElse(null) instanceof Echo echo && forkedMarks.containsValue(echo.mark())) {
            node.after(
                    0,
                    () -> world.ledger()
                            .certificateOn(echo.mark().echo(seen.scope()))
                            .ifPresent(certificate -> node.inject(
                                    new Link(world.pick(world.honestNodes()).party(), Traffic.VOTES),
                                    seen.envelope()
                                            .around(new Certified(new Attestation(echo.mark(), certificate)))
                                            .bytes())));
        }
    }
}
