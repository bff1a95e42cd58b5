package org.sintra.internal.wire;

import java.util.Arrays;

/**
 * An encoding in two pieces, so that a large value at its end travels from the sender's memory to every journal without being
 * copied into it or hashed again. Where it is divided means nothing.
 */
public record Parts(Bytes head, Bytes body) {
    public static Parts of(Bytes whole) {
        return new Parts(whole, Bytes.EMPTY);
    }

    public int size() {
        return head.size() + body.size();
    }

    public Bytes joined() {
        if (body.size() == 0) {
            return head;
        }
        byte[] whole = Arrays.copyOf(head.unwrap(), size());
        System.arraycopy(body.unwrap(), 0, whole, head.size(), body.size());
        return Bytes.wrap(whole);
    }
}
