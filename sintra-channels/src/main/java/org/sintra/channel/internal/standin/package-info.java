/** The service through which a node runs the channels that no application has open. */
@NullMarked
package org.sintra.channel.internal.standin;

import org.jspecify.annotations.NullMarked;
