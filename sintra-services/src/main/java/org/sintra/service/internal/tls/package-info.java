/** Connections to replicas: TLS 1.3 with both ends' Ed25519 keys pinned, on the port that the parties' own links use. */
@NullMarked
package org.sintra.service.internal.tls;

import org.jspecify.annotations.NullMarked;
