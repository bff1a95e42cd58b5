package org.sintra.service.internal.site;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * A site's message to some others. With its one signature, it is a <i>letter</i>.
 *
 * @param suspects whether the sender wants another leading site
 * @param stamps for each site
 */
public record Dispatch(int from, Progress progress, boolean suspects, List<Stamp> stamps, Body body) {
    private static final int VERSION = 1;
    private static final String KIND = "SINTRA-V01-Dispatch";

    /**
     * A message's place on the link to one site.
     *
     * @param number from 1 on; or 0 if it is for other sites, or merely acknowledges
     * @param isFresh whether it counts even if the one before has not arrived
     * @param heard the number of the last message that the sender has taken from that site
     */
    record Stamp(long number, boolean isFresh, long heard) {}

    /** Reads a letter, if another site has signed it. */
    public static Optional<Dispatch> open(Atlas atlas, Bytes letter) {
        try {
            Decoder in = new Decoder(letter);
            Bytes content = in.bytes(Limits.MAX_PACKET_BYTES);
            Bytes signature = in.bytes(SiteLimits.MAX_SIGNATURE_BYTES);
            in.end();
            return Optional.of(Decoder.decode(content, each -> read(each, atlas.size())))
                    .filter(dispatch -> dispatch.from != atlas.self()
                            && atlas.isSigned(dispatch.from, digest(atlas, content), signature));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    static Bytes letter(Bytes content, Bytes signature) {
        return new Encoder().bytes(content).bytes(signature).toBytes();
    }

    static Hash digest(Atlas atlas, Bytes content) {
        return atlas.digest(KIND, content);
    }

    static Dispatch read(Decoder in, int sites) throws MalformedException {
        if (in.number() != VERSION) {
            throw new MalformedException("a letter is of another version");
        }
        return new Dispatch(
                in.number(sites - 1),
                Progress.read(in),
                in.flag(),
                in.list(sites, sites, each -> new Stamp(each.number(), each.flag(), each.number())),
                Body.read(in, sites));
    }

    Bytes encode() {
        Encoder out = progress.write(new Encoder().number(VERSION).number(from)).flag(suspects);
        return body.write(out.list(
                        stamps,
                        (stamp, each) -> each.number(stamp.number())
                                .flag(stamp.isFresh())
                                .number(stamp.heard())))
                .toBytes();
    }
}
