/** Sharings that can be refreshed, handed to other parties, and recovered by a party that lacks its share. */
@NullMarked
package org.sintra.crypto.internal.proactive;

import org.jspecify.annotations.NullMarked;
