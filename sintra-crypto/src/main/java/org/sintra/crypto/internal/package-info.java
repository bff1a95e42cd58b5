/** What the threshold schemes share: the curve, secret sharing, proofs and encodings. */
@NullMarked
package org.sintra.crypto.internal;

import org.jspecify.annotations.NullMarked;
