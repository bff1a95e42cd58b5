/** The commands for refresh and change of membership. */
@NullMarked
package org.sintra.cli.epoch;

import org.jspecify.annotations.NullMarked;
