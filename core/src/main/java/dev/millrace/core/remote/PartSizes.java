package dev.millrace.core.remote;

import dev.millrace.core.runtime.Limits;

/// The size of each part of an upload. Parts are equal, as some stores demand, for well beyond the expected size; then
/// they grow, so that the 10,000 that S3 allows hold 5 TiB however wrong the expectation was.
public record PartSizes(long firstBytes) {
    public static final int MAX_PARTS = 10_000;

    private static final long MIB = 1 << 20;
    private static final long MIN_BYTES = 8 * MIB;
    private static final long MIN_ALLOWED_BYTES = 5 * MIB;

    /// A request costs some milliseconds of processor time on both sides, so all but small objects take larger parts.
    private static final long USUAL_BYTES = 16 * MIB;

    private static final long SMALL_OBJECT_BYTES = 256 * MIB;
    private static final long MAX_FIRST_BYTES = 1024 * MIB;
    private static final long MAX_BYTES = 5120 * MIB;
    private static final int EXPECTED_PARTS = 5_000;
    private static final int EQUAL_PARTS = 6_000;
    private static final int PARTS_PER_DOUBLING = 400;

    /// @param bytes negative if unknown
    public static PartSizes expecting(long bytes, Limits limits) {
        long usual = bytes < SMALL_OBJECT_BYTES ? MIN_BYTES : USUAL_BYTES;
        long least = limits.minPartBytes() == 0
                ? usual
                : Math.clamp(limits.minPartBytes(), MIN_ALLOWED_BYTES, MAX_FIRST_BYTES);
        return new PartSizes(Math.clamp(Math.ceilDiv(bytes, EXPECTED_PARTS * MIB) * MIB, least, MAX_FIRST_BYTES));
    }

    /// @param number from 1 to [#MAX_PARTS]
    long bytes(int number) {
        int doublings = Math.ceilDiv(Math.max(0, number - EQUAL_PARTS), PARTS_PER_DOUBLING);
        return Math.min(firstBytes << doublings, MAX_BYTES);
    }
}
