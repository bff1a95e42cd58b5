/** The building blocks of every format: immutable bytes, hashes, and a canonical encoding with checked lengths. */
@NullMarked
package org.sintra.internal.wire;

import org.jspecify.annotations.NullMarked;
