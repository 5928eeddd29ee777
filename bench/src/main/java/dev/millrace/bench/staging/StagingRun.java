package dev.millrace.bench.staging;

import dev.millrace.bench.google.StandInStats;
import dev.millrace.bench.host.Usage;
import dev.millrace.bench.race.Run;

/// One run, from the start of its first process until the load job was created.
///
/// @param usage millrace's CPU time in that span, and its peak memory until it exited
record StagingRun(Usage usage, double standInCpuSeconds, StandInStats.Load load) implements Run {
    @Override
    public long outputBytes() {
        return load.bytes();
    }

    /// Takes from the wall time what the stand-in's work would need on all cores at once.
    Usage withStandInSetApart(int cores) {
        return new Usage(usage.wallSeconds() - standInCpuSeconds / cores, usage.cpuSeconds(), usage.peakBytes());
    }
}
