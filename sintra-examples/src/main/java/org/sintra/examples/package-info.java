/**
 * Small complete programs. Each is one file, so that {@code java -cp sintra-cli/target/sintra.jar FILE.java} runs it.
 */
@NullMarked
package org.sintra.examples;

import org.jspecify.annotations.NullMarked;
