/** The commands under {@code sintra cosign}. */
@NullMarked
package org.sintra.cli.cosign;

import org.jspecify.annotations.NullMarked;
