package org.sintra.internal.broadcast;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.broadcast.ConsistentMessage.Echo;
import org.sintra.internal.broadcast.ConsistentMessage.Final;
import org.sintra.internal.broadcast.ConsistentMessage.Send;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.machine.Tally;
import org.sintra.internal.machine.Validator;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;

/**
 * Verifiable consistent broadcast: honest parties that deliver, deliver the same payload, and t+1 honest parties have
 * found it valid. If the sender is honest, they all deliver its payload.
 *
 * <ol>
 *   <li>The sender sends its payload to all.
 *   <li>Each party that finds it valid echoes a signature share on it.
 *   <li>A quorum of shares makes a certificate, which the sender sends to all.
 *   <li>A party that has the payload and the certificate delivers them, as a {@link Closing}.
 * </ol>
 */
public final class ConsistentMachine implements BroadcastMachine<ConsistentMessage> {
    /** Where echoes go. */
    public enum Echoes {
        TO_SENDER,
        /** Every party makes the certificate itself: one delay fewer, for n times the echoes. */
        TO_ALL
    }

    /** The payload that the sender gave this party. */
    private record Offer(Bytes payload, Hash hash, Tally echoes) {}

    private final Context<ConsistentMessage> context;
    private final int sender;
    private final Echoes echoes;
    private final Validator validator;
    private final Consumer<Closing> listener;

    private boolean hasSent;
    private @Nullable Hash echoed;
    private @Nullable Offer offer;
    private Optional<Closing> closing = Optional.empty();

    public ConsistentMachine(
            Context<ConsistentMessage> context,
            int sender,
            Echoes echoes,
            Validator validator,
            Consumer<Closing> listener) {
        this.context = context;
        this.sender = sender;
        this.echoes = echoes;
        this.validator = validator;
        this.listener = listener;
    }

    /** A broadcast that is an instance of its own. Its sender answers latecomers with the payload and certificate. */
    public static Blueprint<ConsistentMessage, ConsistentMachine> blueprint(
            InstanceId id, Consumer<UncheckedClosing> listener) {
        return new Blueprint<>(
                id,
                InstanceKind.CONSISTENT_BROADCAST,
                (in, parties) -> ConsistentMessage.read(in, Limits.MAX_PAYLOAD_BYTES),
                host -> new ConsistentMachine(
                        Context.of(host),
                        id.sender(),
                        Echoes.TO_SENDER,
                        Validator.ANYTHING,
                        closing -> host.retire(
                                said -> !(said instanceof Echo),
                                closing.unchecked().write(new Encoder()).toBytes())),
                outcome -> listener.accept(
                        Decoder.decode(outcome, in -> UncheckedClosing.read(in, Limits.MAX_PAYLOAD_BYTES))));
    }

    @Override
    public void start(List<ConsistentMessage> said) {
        said.forEach(this::recall);
    }

    /** Takes note of something that this party said before a restart. */
    public void recall(ConsistentMessage said) {
        hasSent |= said instanceof Send;
        echoed = said instanceof Echo echo ? echo.payload() : echoed;
    }

    public boolean hasSent() {
        return hasSent;
    }

    @Override
    public void send(Bytes payload) {
        if (!hasSent) {
            hasSent = true;
            context.sendAll(new Send(payload));
        }
    }

    public Optional<Closing> closing() {
        return closing;
    }

    /** Delivers a closing of this broadcast that came by another way. */
    public void deliver(Closing checked) {
        if (closing.isEmpty()) {
            closing = Optional.of(checked);
            listener.accept(checked);
        }
    }

    @Override
    public Receipt receive(int from, ConsistentMessage message) {
        if (context.hasBlamed(from)) {
            return Receipt.DONE;
        }
        if (message instanceof Echo echo) {
            return onEcho(from, echo);
        }
        if (from != sender) {
            return context.fault(from, "spoke as the sender of another party's broadcast");
        }
        return message instanceof Send send ? onSend(send.payload()) : onFinal((Final) message);
    }

    private Receipt onSend(Bytes payload) {
        if (offer != null) {
            return offer.payload().equals(payload) ? Receipt.DONE : context.fault(sender, "broadcast two payloads");
        }
        Hash hash = Closing.hashOf(context.verifier(), context.scope(), payload);
        if (echoed != null && !echoed.equals(hash)) {
            return context.fault(sender, "broadcast two payloads");
        }
        Tally tally = new Tally(
                context,
                Closing.echoOf(context.scope(), hash),
                certificate -> close(new Closing(payload, certificate)));
        Offer received = new Offer(payload, hash, tally);
        offer = received;
        context.advanced();
        validator.validate(sender, payload, isValid -> {
            if (isValid) {
                echo(received);
            } else {
                context.fault(sender, "broadcast an invalid value");
            }
        });
        return Receipt.DONE;
    }

    private void echo(Offer valid) {
        if (echoed != null) {
            return;
        }
        echoed = valid.hash();
        valid.echoes().sign(share -> {
            Echo echo = new Echo(valid.hash(), share);
            if (echoes == Echoes.TO_ALL) {
                context.sendAll(echo);
            } else {
                context.send(sender, echo);
            }
        });
    }

    private Receipt onEcho(int from, Echo echo) {
        if (echoes == Echoes.TO_SENDER && context.self() != sender) {
            return context.fault(from, "sent its echo to a party that is not the sender");
        }
        if (closing.isPresent()) {
            return Receipt.DONE;
        }
        if (offer == null) {
            return Receipt.EARLY;
        }
        if (!echo.payload().equals(offer.hash())) {
            return Receipt.DONE; // Either it or the sender lies, and there is no telling which.
        }
        offer.echoes().addShare(from, echo.share());
        return Receipt.DONE;
    }

    private void close(Closing assembled) {
        if (echoes == Echoes.TO_SENDER) {
            context.sendAll(new Final(assembled.certificate().bytes()));
        }
        deliver(assembled);
    }

    private Receipt onFinal(Final last) {
        if (closing.isPresent()) {
            return Receipt.DONE;
        }
        if (offer == null) {
            return Receipt.EARLY;
        }
        if (!offer.echoes().addCertificate(last.certificate())) {
            return context.fault(sender, "closed its broadcast with a bad certificate");
        }
        deliver(new Closing(offer.payload(), offer.echoes().certificate().orElseThrow()));
        return Receipt.DONE;
    }
}
