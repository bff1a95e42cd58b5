package org.sintra.internal.link;

import io.netty.buffer.ByteBuf;
import java.util.Optional;
import javax.crypto.SecretKey;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;

/** The end that dials: it sends the hello, checks the reply and confirms. */
final class CallerHandshake implements Handshake {
    private final SecretKey pairKey;
    private final Greeting hello;

    CallerHandshake(LinkConfig config, int peer, long stamp, Bytes nonce) {
        this.pairKey = config.pairKeys().apply(peer);
        this.hello = Greeting.of(config, peer, Handshake.traffic(config.self(), peer), stamp, nonce);
    }

    Bytes hello() {
        return hello.encodeWith(Transcript.helloProof(pairKey, hello));
    }

    @Override
    public Optional<Step> read(ByteBuf in) throws MalformedException {
        if (in.readableBytes() < Greeting.Opening.BYTES) {
            return Optional.empty();
        }
        if (Greeting.Opening.read(in.slice()).version() != Greeting.VERSION) {
            return Optional.of(refuse(Mismatch.VERSION));
        }
        if (in.readableBytes() < Greeting.BYTES + Hmac.BYTES) {
            return Optional.empty();
        }
        return Optional.of(onReply(Greeting.read(in), Greeting.readProof(in)));
    }

    private Step onReply(Greeting reply, Bytes proof) {
        if (!reply.groupId().equals(hello.groupId())) {
            return refuse(Mismatch.GROUP);
        }
        if (reply.epoch() != hello.epoch()) {
            return refuse(Mismatch.EPOCH);
        }
        if (reply.from() != hello.to() || reply.to() != hello.from() || reply.traffic() != hello.traffic()) {
            return refuse(Mismatch.PARTY);
        }
        Transcript transcript = new Transcript(pairKey, hello, reply);
        if (!Hmac.matches(transcript.replyProof(), proof)) {
            return refuse(Mismatch.KEY);
        }
        // A differing group file is confirmed too, so that the callee can be as sure of it as we are.
        return transcript.fingerprintsAgree()
                ? new Linked(transcript.confirmation(), new Link(hello.to(), hello.traffic()), transcript.callersKeys())
                : new Refused(transcript.confirmation(), hello.to(), Mismatch.GROUP_FILE);
    }

    private Step refuse(Mismatch mismatch) {
        return new Refused(Bytes.EMPTY, hello.to(), mismatch);
    }
}
