/** Roster files, and a witness's folder. */
@NullMarked
package org.sintra.cosign.internal.files;

import org.jspecify.annotations.NullMarked;
