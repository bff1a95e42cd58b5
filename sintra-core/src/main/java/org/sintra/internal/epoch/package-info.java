/**
 * Refresh and change of membership, with no threads, clocks or sockets. A {@code Keeper} holds a party's keys, follows its group's
 * lineage, and runs one {@code Ceremony} in each epoch. A {@code Party} joins that to the node's instances.
 */
@NullMarked
package org.sintra.internal.epoch;

import org.jspecify.annotations.NullMarked;
