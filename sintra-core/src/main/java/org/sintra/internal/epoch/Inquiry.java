package org.sintra.internal.epoch;

import java.util.List;
import org.sintra.crypto.internal.ExchangeKey;
import org.sintra.internal.keys.PublicKeys;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * Asks a party for what the caller lacks.
 *
 * @param epoch the latest that the caller knows
 * @param reader the id of the caller's key in that epoch; or nothing, from an outsider
 * @param hasNews whether the callee should ask back
 * @param held the tags of the callee's notices that the caller has
 * @param needs the sharings in which the caller lacks its stake
 * @param helpKey what help with its stake in this epoch is sealed to, if it needs that. It is never stored
 * @param proof of all the rest, under the key that the reader has in common with the callee
 */
public record Inquiry(
        Hash group,
        long epoch,
        boolean hasCommitments,
        Bytes reader,
        Stage stage,
        boolean hasNews,
        List<Bytes> held,
        List<Hash> needs,
        Bytes helpKey,
        Bytes proof)
        implements Errand {
    static final int TAG_BYTES = 8;

    /** More than the {@link Topic}s allow one author. */
    private static final int MAX_TAGS = 2048;

    /** From somebody who only follows the lineage. */
    public static Inquiry of(PublicKeys known) {
        return new Inquiry(
                known.lineage().id(),
                known.lineage().latest().number(),
                known.isComplete(),
                Bytes.EMPTY,
                Stage.OPEN,
                false,
                List.of(),
                List.of(),
                Bytes.EMPTY,
                Bytes.EMPTY);
    }

    static Inquiry read(Decoder in) throws MalformedException {
        return new Inquiry(
                in.hash(),
                in.number(),
                in.flag(),
                in.bytes(Notice.AUTHOR_BYTES),
                in.choice(Stage.class),
                in.flag(),
                in.list(0, MAX_TAGS, each -> each.fixed(TAG_BYTES)),
                in.list(0, Limits.MAX_PARTIES + 1, Decoder::hash),
                in.bytes(ExchangeKey.BYTES),
                in.bytes(Hash.BYTES));
    }

    Inquiry withProof(Bytes other) {
        return new Inquiry(group, epoch, hasCommitments, reader, stage, hasNews, held, needs, helpKey, other);
    }

    @Override
    public Bytes encode() {
        return new Encoder()
                .number(VERSION)
                .flag(false)
                .hash(group)
                .number(epoch)
                .flag(hasCommitments)
                .bytes(reader)
                .choice(stage)
                .flag(hasNews)
                .list(held, (tag, out) -> out.fixed(tag))
                .list(needs, (sharing, out) -> out.hash(sharing))
                .bytes(helpKey)
                .bytes(proof)
                .toBytes();
    }
}
