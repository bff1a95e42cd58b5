/** Keeps text from users and peers harmless in logs, terminals and error messages. */
@NullMarked
package org.sintra.internal.text;

import org.jspecify.annotations.NullMarked;
