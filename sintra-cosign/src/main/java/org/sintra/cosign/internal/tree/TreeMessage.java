package org.sintra.cosign.internal.tree;

import java.util.Optional;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Parts;

/** What passes on a connection from a parent to a child and back, in this order. The child hangs up when it has no more to report. */
public sealed interface TreeMessage {
    /** No message is longer, without its statement. */
    int MAX_HEAD_BYTES = 4 << 10;

    int VERSION = 1;

    record Offer(Call call) implements TreeMessage {}

    /** A child that {@code hasVoted} needs the statement only to pass it on. */
    record Willing(boolean hasVoted) implements TreeMessage {}

    /** A child that gets leaves is a subleader. */
    record Task(Mask leaves, Optional<Bytes> statement) implements TreeMessage {}

    /** The sum of some votes that the child has not reported before. */
    record Report(Vote vote, Mask voters, Bytes aggregate) implements TreeMessage {}

    static TreeMessage read(Decoder in, int witnesses) throws MalformedException {
        return switch (in.number(3)) {
            case 0 -> {
                if (in.number() != VERSION) {
                    throw new MalformedException("an offer is of another version");
                }
                yield new Offer(Call.read(in));
            }
            case 1 -> new Willing(in.flag());
            case 2 ->
                new Task(
                        readMask(in, witnesses),
                        in.flag() ? Optional.of(in.bytes(Call.MAX_STATEMENT_BYTES)) : Optional.empty());
            default -> new Report(in.choice(Vote.class), readMask(in, witnesses), in.fixed(Bls.SIGNATURE_BYTES));
        };
    }

    default Parts encode(int witnesses) {
        Encoder out = new Encoder();
        if (this instanceof Offer offer) {
            offer.call().write(out.number(0).number(VERSION));
        } else if (this instanceof Willing willing) {
            out.number(1).flag(willing.hasVoted());
        } else if (this instanceof Task task) {
            out.number(2)
                    .fixed(task.leaves().encode(witnesses))
                    .flag(task.statement().isPresent());
            task.statement().ifPresent(out::bytes);
        } else if (this instanceof Report report) {
            out.number(3)
                    .choice(report.vote())
                    .fixed(report.voters().encode(witnesses))
                    .fixed(report.aggregate());
        }
        return out.toParts();
    }

    private static Mask readMask(Decoder in, int witnesses) throws MalformedException {
        return Mask.decode(in.fixed(Mask.bytesFor(witnesses)), witnesses);
    }
}
