/** Shows operators how a party stands. */
@NullMarked
package org.sintra.cli.status;

import org.jspecify.annotations.NullMarked;
