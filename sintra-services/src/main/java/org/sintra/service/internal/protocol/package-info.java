/** What a service's clients and replicas say to each other, and what they have ordered. */
@NullMarked
package org.sintra.service.internal.protocol;

import org.jspecify.annotations.NullMarked;
