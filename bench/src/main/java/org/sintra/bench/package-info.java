/** JMH benchmarks, run by {@code java -jar bench/target/benchmarks.jar}. Each checks the results that it counts. */
@NullMarked
package org.sintra.bench;

import org.jspecify.annotations.NullMarked;
