/** Runs several simulated groups as the sites of one service, across a simulated wide area. */
@NullMarked
package org.sintra.testkit.internal.sites;

import org.jspecify.annotations.NullMarked;
