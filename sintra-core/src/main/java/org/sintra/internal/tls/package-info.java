/** TLS 1.3 with pinned Ed25519 keys, for links and for clients. */
@NullMarked
package org.sintra.internal.tls;

import org.jspecify.annotations.NullMarked;
