/** Standard input, output and error, as lines of bytes that no locale can change. */
@NullMarked
package org.sintra.cli.io;

import org.jspecify.annotations.NullMarked;
