/** A replicated service in a simulated world: its replicas, its clients, the parties that lie to them, and the checks. */
@NullMarked
package org.sintra.testkit.internal.service;

import org.jspecify.annotations.NullMarked;
