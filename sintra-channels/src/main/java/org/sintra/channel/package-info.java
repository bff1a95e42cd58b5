/** Channels: any party sends any number of messages, and every party receives them all. */
@NullMarked
package org.sintra.channel;

import org.jspecify.annotations.NullMarked;
