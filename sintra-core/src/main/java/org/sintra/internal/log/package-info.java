/** What happens to log messages in an application that has no Log4j provider. */
@NullMarked
package org.sintra.internal.log;

import org.jspecify.annotations.NullMarked;
