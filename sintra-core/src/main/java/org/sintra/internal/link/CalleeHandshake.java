package org.sintra.internal.link;

import io.netty.buffer.ByteBuf;
import java.util.Optional;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;

/** The end that listens: it checks the hello, replies and waits for the confirmation. */
final class CalleeHandshake implements Handshake {
    private static final Bytes NO_PROOF = Bytes.wrap(new byte[Hmac.BYTES]);

    private record Replied(Link link, Transcript transcript) {}

    private final LinkConfig config;
    private final Bytes nonce;
    private @Nullable Replied replied;

    CalleeHandshake(LinkConfig config, Bytes nonce) {
        this.config = config;
        this.nonce = nonce;
    }

    @Override
    public Optional<Step> read(ByteBuf in) throws MalformedException {
        if (replied != null) {
            return in.readableBytes() < Hmac.BYTES
                    ? Optional.empty()
                    : Optional.of(onConfirmation(replied.link(), replied.transcript(), Greeting.readProof(in)));
        }
        if (in.readableBytes() < Greeting.Opening.BYTES) {
            return Optional.empty();
        }
        Greeting.Opening opening = Greeting.Opening.read(in.slice());
        if (opening.version() != Greeting.VERSION) {
            return Optional.of(refuse(opening.from(), Mismatch.VERSION));
        }
        if (in.readableBytes() < Greeting.BYTES + Hmac.BYTES) {
            return Optional.empty();
        }
        return Optional.of(onHello(Greeting.read(in), Greeting.readProof(in)));
    }

    private Step onHello(Greeting hello, Bytes proof) {
        int caller = hello.from();
        if (!hello.groupId().equals(config.groupId())) {
            return refuse(caller, Mismatch.GROUP);
        }
        if (hello.epoch() != config.epoch()) {
            return refuse(caller, Mismatch.EPOCH);
        }
        Greeting reply = replyTo(caller);
        if (!config.isPeer(caller) || hello.to() != config.self() || hello.traffic() != reply.traffic()) {
            return refuse(caller, Mismatch.PARTY);
        }
        SecretKey pairKey = config.pairKeys().apply(caller);
        if (!Hmac.matches(Transcript.helloProof(pairKey, hello), proof)) {
            return refuse(caller, Mismatch.KEY);
        }
        Transcript transcript = new Transcript(pairKey, hello, reply);
        replied = new Replied(new Link(caller, hello.traffic()), transcript);
        return new Introduced(reply.encodeWith(transcript.replyProof()), caller, hello.stamp());
    }

    private static Step onConfirmation(Link link, Transcript transcript, Bytes confirmation) {
        if (!Hmac.matches(transcript.confirmation(), confirmation)) {
            return new Refused(Bytes.EMPTY, link.peer(), Mismatch.KEY);
        }
        return transcript.fingerprintsAgree()
                ? new Linked(Bytes.EMPTY, link, transcript.calleesKeys())
                : new Refused(Bytes.EMPTY, link.peer(), Mismatch.GROUP_FILE);
    }

    /** The caller gets a greeting, to see the mismatch for itself, but nothing made with a key. */
    private Step refuse(int caller, Mismatch mismatch) {
        return new Refused(replyTo(caller).encodeWith(NO_PROOF), caller, mismatch);
    }

    private Greeting replyTo(int caller) {
        return Greeting.of(config, caller, Handshake.traffic(caller, config.self()), 0, nonce);
    }
}
