/**
 * Threshold cryptography, usable on its own: nothing here touches a network or a file.
 *
 * <p>Keys and schemes are immutable and thread-safe. A {@code verify} method answers bad bytes with false or nothing,
 * and a {@code decode} method with {@link java.security.InvalidKeyException}. No secret shows in {@code toString} or in
 * an exception.
 */
@NullMarked
package org.sintra.crypto;

import org.jspecify.annotations.NullMarked;
