/** Simulates refreshes and changes of membership: whole parties with their keepers and channels, among crashes and bad dealers. */
@NullMarked
package org.sintra.testkit.internal.epoch;

import org.jspecify.annotations.NullMarked;
