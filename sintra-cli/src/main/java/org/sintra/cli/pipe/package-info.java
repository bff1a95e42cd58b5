/** {@code sintra pipe}: one party between standard input and standard output. */
@NullMarked
package org.sintra.cli.pipe;

import org.jspecify.annotations.NullMarked;
