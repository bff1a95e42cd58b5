/** The witnesses' keys, and what a collective signature under them is. */
@NullMarked
package org.sintra.cosign.internal.roster;

import org.jspecify.annotations.NullMarked;
