/** The options that say where a passphrase for key files comes from. */
@NullMarked
package org.sintra.cli.passphrase;

import org.jspecify.annotations.NullMarked;
