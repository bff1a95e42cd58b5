package org.sintra.internal.link;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import io.netty.channel.ConnectTimeoutException;
import org.sintra.internal.text.Printable;

/** Turns a socket's exception into words for an operator. */
public final class Failures {
    private Failures() {}

    /** The system's own reason, such as "connection refused", without the address that Netty appends. */
    public static String phrase(Throwable failure) {
        if (failure instanceof ConnectTimeoutException) {
            return "connection timed out";
        }
        Throwable root = Throwables.getRootCause(failure);
        String message = root.getMessage();
        return message == null ? root.getClass().getSimpleName() : Printable.of(Ascii.toLowerCase(message));
    }
}
