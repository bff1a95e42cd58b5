/** A node's meters for Micrometer. Only those who use this package need {@code io.micrometer:micrometer-core}. */
@NullMarked
package org.sintra.metrics;

import org.jspecify.annotations.NullMarked;
