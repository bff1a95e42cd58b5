/**
 * The laws of every format in the build. They are stated once, in the module that sees all formats; the codecs that are
 * package-private are described from within their own packages.
 */
@NullMarked
package org.sintra.testkit.codec;

import org.jspecify.annotations.NullMarked;
