/** A group's keys: how they are dealt, what they sign, and the folders that carry them to the parties. */
@NullMarked
package org.sintra.internal.keys;

import org.jspecify.annotations.NullMarked;
