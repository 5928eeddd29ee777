package dev.millrace.bench.host;

/// What one process cost, from its start to its exit.
///
/// @param cpuSeconds user and system time together
public record Usage(double wallSeconds, double cpuSeconds, long peakBytes) {}
