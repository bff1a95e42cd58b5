/**
 * The arithmetic of Shoup's "Practical Threshold Signatures" (Eurocrypt 2000), protocol 2, under the paper's letters. It
 * works for any modulus that has room for a padded hash: the exported classes demand a safe size.
 */
@NullMarked
package org.sintra.crypto.internal.rsa;

import org.jspecify.annotations.NullMarked;
