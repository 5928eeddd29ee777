package dev.millrace.bench.race;

import dev.millrace.bench.host.Usage;

/// The figures of one run whose answer was right.
public interface Run {
    /// A run with no other figures.
    record Checked(Usage usage, long outputBytes) implements Run {}

    Usage usage();

    /// 0 if nothing was written.
    long outputBytes();
}
