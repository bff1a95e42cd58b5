package org.sintra.service.internal.replica;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.protocol.ServiceLimits;

/** What a site has all the sites execute. It has checked the client's signature, which therefore stays behind. */
sealed interface Deed {
    /** The order of the constants is part of the format. */
    enum Tag {
        REQUESTS,
        VOTE
    }

    /** The largest request with its header. That leaves room in a letter for the rest. */
    int MAX_BYTES = ServiceLimits.MAX_PAYLOAD_BYTES + (1 << 10);

    /** Whether a letter can carry it, and the other sites can read it. Otherwise it would hold up its site for good, or stop them all. */
    static boolean canTravel(Bytes payload) {
        return payload.size() <= MAX_BYTES && decode(payload).isPresent();
    }

    /** Empty if a later release has written it. */
    static Optional<Deed> decode(Bytes payload) {
        try {
            return Optional.of(Decoder.decode(payload, in -> switch (in.choice(Tag.class)) {
                case REQUESTS ->
                    new Requests(Bundle.Header.read(in), in.list(1, ServiceLimits.BUNDLE_REQUESTS, Request::read));
                case VOTE ->
                    new Vote(Electorate.read(in), in.number(Limits.MAX_PARTIES - 1), in.number(), Entry.Vote.read(in));
            }));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    Bytes encode();

    record Requests(Bundle.Header header, List<Request> requests) implements Deed {
        long end() {
            return header.first() + requests.size();
        }

        @Override
        public Bytes encode() {
            return header.write(new Encoder().choice(Tag.REQUESTS))
                    .list(requests, Request::write)
                    .toBytes();
        }
    }

    /** A party's vote on a client, with the number that it has in that party's lane. */
    record Vote(Electorate electorate, int party, long sequence, Entry.Vote vote) implements Deed {
        @Override
        public Bytes encode() {
            return vote.write(electorate
                            .write(new Encoder().choice(Tag.VOTE))
                            .number(party)
                            .number(sequence))
                    .toBytes();
        }
    }

    /** All that other sites learn of a site's members. */
    record Electorate(long term, Quorums quorums) {
        static Electorate of(PublicGroup group) {
            return new Electorate(group.epoch().term(), group.verifier().quorums());
        }

        static Electorate read(Decoder in) throws MalformedException {
            try {
                return new Electorate(
                        in.number(), new Quorums(in.number(Limits.MAX_PARTIES), in.number(Limits.MAX_PARTIES)));
            } catch (IllegalArgumentException e) {
                throw new MalformedException(String.valueOf(e.getMessage()));
            }
        }

        Encoder write(Encoder out) {
            return out.number(term).number(quorums.parties()).number(quorums.faults());
        }
    }
}
