/** Who is in a group and where: its description, and the group file in which people write that down. */
@NullMarked
package org.sintra.internal.group;

import org.jspecify.annotations.NullMarked;
