/** BLS signatures on BLS12-381, by either of two libraries. */
@NullMarked
package org.sintra.cosign.internal.bls;

import org.jspecify.annotations.NullMarked;
