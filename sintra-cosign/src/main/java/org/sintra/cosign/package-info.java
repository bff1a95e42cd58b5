/** Collective signing: many {@linkplain org.sintra.cosign.Witness witnesses} check a statement, and sign it with one short signature. */
@NullMarked
package org.sintra.cosign;

import org.jspecify.annotations.NullMarked;
