/// What is measured, and what counts as fast enough. `Workloads` is the list.
@NullMarked
package dev.millrace.bench.workload;

import org.jspecify.annotations.NullMarked;
