/// JMH benchmarks of the inner loops, on one thread. Where an operation is a
/// byte of CSV input, `ops/us` reads as MB/s.
@NullMarked
package dev.millrace.bench.kernel;

import org.jspecify.annotations.NullMarked;
