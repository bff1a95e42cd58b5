/** Threshold cryptography, usable on its own: nothing here touches a network or a file. */
@NullMarked
package org.sintra.crypto;

import org.jspecify.annotations.NullMarked;
