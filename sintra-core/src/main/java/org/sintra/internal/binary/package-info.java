/** The machines for binary agreement: plain, validated and biased. */
@NullMarked
package org.sintra.internal.binary;

import org.jspecify.annotations.NullMarked;
