/** Runs collective signing among witnesses that fail and cheat, on lines of limited speed. */
@NullMarked
package org.sintra.testkit.internal.cosign;

import org.jspecify.annotations.NullMarked;
