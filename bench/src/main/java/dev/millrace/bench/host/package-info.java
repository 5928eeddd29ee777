/// The machine that the benchmark runs on: its hardware, its directories and its processes.
@NullMarked
package dev.millrace.bench.host;

import org.jspecify.annotations.NullMarked;
