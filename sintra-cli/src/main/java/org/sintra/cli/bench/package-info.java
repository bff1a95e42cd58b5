/** {@code sintra bench}: starts a group's processes, disturbs them, and adds up what they report. */
@NullMarked
package org.sintra.cli.bench;

import org.jspecify.annotations.NullMarked;
