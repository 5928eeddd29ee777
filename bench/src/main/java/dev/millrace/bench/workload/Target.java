package dev.millrace.bench.workload;

/// What millrace has to achieve, besides staying within [#MAX_PEAK_BYTES]. Times are medians of one benchmark run.
public sealed interface Target {
    long MAX_PEAK_BYTES = 512L << 20;

    /// At least `times` as fast as the fastest peer.
    record Faster(double times) implements Target {}

    /// The same, and at least `peerTimes` as fast as one peer.
    record FasterAndAheadOf(double times, Peer peer, double peerTimes) implements Target {}

    /// The same, with an output at most `percentLarger` than that peer's.
    record FasterAndCompact(double times, int percentLarger) implements Target {}

    /// The same, or else at most `floorTimes` the time of a plain download.
    record FasterOrNearFloor(double times, double floorTimes) implements Target {}

    /// At most `times` the time of one peer.
    record CloseTo(Peer peer, double times) implements Target {}

    /// At most `times` the time of millrace's own `copy`.
    record CloseToCopy(double times) implements Target {}

    /// At least `percent` of the speed that the same command has over the link without stalls. No peer runs.
    record KeepsSpeed(int percent) implements Target {}

    /// Only the memory limit counts, so millrace runs alone and once.
    record MemoryOnly() implements Target {}
}
