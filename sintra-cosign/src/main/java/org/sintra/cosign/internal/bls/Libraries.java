package org.sintra.cosign.internal.bls;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import java.util.function.Supplier;
import org.apache.logging.log4j.LogManager;
import org.sintra.internal.text.Printable;

/** Chooses the library, once. */
public final class Libraries {
    private static final Supplier<Bls> FASTEST = Suppliers.memoize(Libraries::load);

    private Libraries() {}

    /** blst, or with a warning Bouncy Castle if that cannot be loaded. */
    public static Bls fastest() {
        return FASTEST.get();
    }

    private static Bls load() {
        try {
            return new NativeBls();
        } catch (LinkageError | RuntimeException e) {
            LogManager.getLogger(Libraries.class)
                    .warn(
                            "The native library blst cannot be loaded, so BLS runs on Bouncy Castle, which is several times slower: {}",
                            Printable.of(
                                    String.valueOf(Throwables.getRootCause(e).getMessage())));
            return new JavaBls();
        }
    }
}
