package org.sintra.service.internal.driver;

import java.util.Optional;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/** One party's side of the signing service. */
@FunctionalInterface
public interface Signer {
    String SERVICE_ID = "signing";

    /** That of every other service. */
    Signer NONE = (client, digest, message) -> false;

    /** Whether to sign. The message, if it is there, has that digest. */
    boolean agrees(String client, Hash digest, Optional<Bytes> message);
}
