/** The ways in which a simulated network and clock can be hostile. */
@NullMarked
package org.sintra.testkit.internal.schedule;

import org.jspecify.annotations.NullMarked;
