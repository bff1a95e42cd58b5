package org.sintra.service.internal.site;

import java.util.concurrent.atomic.AtomicLongArray;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.protocol.Key;

/**
 * A pass is a site's signature on the TLS key of one of its servers. With it the server may connect to any other site, which need not know who it is. It proves nothing
 * about letters. One object checks the passes for one server, and is thread-safe.
 */
public final class Passes {
    private final Atlas atlas;
    private final AtomicLongArray latestEpochs;

    public Passes(Atlas atlas) {
        this.atlas = atlas;
        this.latestEpochs = new AtomicLongArray(atlas.size());
    }

    /** A pass lapses once one has been shown that is two epochs later, so that stolen keys do not add up. */
    public boolean honours(Key holder, Bytes pass) {
        try {
            Decoder in = new Decoder(pass);
            int site = in.number(atlas.size() - 1);
            long epoch = in.number();
            Bytes signature = in.bytes(SiteLimits.MAX_SIGNATURE_BYTES);
            in.end();
            return atlas.isSigned(site, digest(atlas, epoch, holder), signature)
                    && latestEpochs.accumulateAndGet(site, epoch, Math::max) <= epoch + 1;
        } catch (MalformedException e) {
            return false;
        }
    }

    static Hash digest(Atlas atlas, long epoch, Key holder) {
        return atlas.digest(
                "SINTRA-V01-Pass", holder.write(new Encoder().number(epoch)).toBytes());
    }

    static Bytes encode(Atlas atlas, long epoch, Bytes signature) {
        return new Encoder().number(atlas.self()).number(epoch).bytes(signature).toBytes();
    }
}
