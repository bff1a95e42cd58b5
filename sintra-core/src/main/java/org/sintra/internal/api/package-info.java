/** What the exported protocol classes have in common. */
@NullMarked
package org.sintra.internal.api;

import org.jspecify.annotations.NullMarked;
