package dev.millrace.core.fetch;

import java.time.Duration;
import java.util.Arrays;

/// How fast a store usually is, from the medians of its latest downloads. Times are nanoseconds.
final class Pace {
    /// How many times slower than usual a download may be.
    private static final int TOLERANCE = 4;

    /// A busy machine holds a thread up for nearly this long.
    private static final long MIN_PATIENCE = Duration.ofMillis(150).toNanos();

    /// While nothing is known; Amazon advises repeating a small request after this time.
    private static final long FIRST_PATIENCE = Duration.ofSeconds(2).toNanos();

    private static final int SAMPLES = 32;

    private final Latest firstBlocks = new Latest();
    private final Latest laterBlocks = new Latest();

    /// Notes the time from a request to the end of its first block.
    void firstBlockTook(long nanos) {
        firstBlocks.add(nanos);
    }

    /// Notes the mean time of a download's other blocks.
    void laterBlocksTook(long nanos) {
        laterBlocks.add(nanos);
    }

    /// How far a download may fall behind.
    long patience() {
        return Math.max(MIN_PATIENCE, firstBlocks.tolerated());
    }

    /// How long a block may take without its download falling behind.
    long allowance() {
        return laterBlocks.tolerated();
    }

    private static final class Latest {
        private final long[] samples = new long[SAMPLES];
        private long count;

        synchronized void add(long nanos) {
            samples[(int) (count++ % SAMPLES)] = nanos;
        }

        synchronized long tolerated() {
            if (count == 0) {
                return FIRST_PATIENCE;
            }
            long[] sorted = Arrays.copyOf(samples, (int) Math.min(count, SAMPLES));
            Arrays.sort(sorted);
            return TOLERANCE * sorted[sorted.length / 2];
        }
    }
}
