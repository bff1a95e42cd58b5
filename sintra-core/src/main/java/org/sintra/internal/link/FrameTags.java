package org.sintra.internal.link;

import com.google.common.primitives.Longs;
import javax.crypto.Mac;
import javax.crypto.SecretKey;

/** The tags of one direction's frames, in order. The counter is never sent, so a frame is valid in one place only. */
final class FrameTags {
    private final Mac mac;
    private long counter;

    FrameTags(SecretKey key) {
        this.mac = Hmac.under(key);
    }

    /** The tag of the next frame, whose fields are at the start of {@code header}. */
    byte[] next(byte[] header) {
        mac.update(Longs.toByteArray(counter++));
        mac.update(header, 0, Frame.FIELD_BYTES);
        return mac.doFinal();
    }
}
