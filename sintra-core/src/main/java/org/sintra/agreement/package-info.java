/** Agreements: every party proposes, and all honest parties decide alike, with no assumption about time. */
@NullMarked
package org.sintra.agreement;

import org.jspecify.annotations.NullMarked;
