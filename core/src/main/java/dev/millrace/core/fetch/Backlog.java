package dev.millrace.core.fetch;

import dev.millrace.core.runtime.SpareCore;

/// Counts the decoded blocks of one object that wait for a worker, to tell whether its decoder holds the job up.
/// While it does, the [SpareCore] is reserved. Safe for many threads.
final class Backlog {
    /// A shorter object is over before help would pay, and others are decoded beside it.
    static final long LONG_OBJECT_BYTES = 16 << 20;

    private final SpareCore core;
    private final long capacityBytes;
    private long addedBytes;
    private long takenBytes;
    private boolean ended;
    private volatile boolean low;

    Backlog(SpareCore core, long capacityBytes) {
        this.core = core;
        this.capacityBytes = capacityBytes;
    }

    boolean isLow() {
        return low;
    }

    synchronized void add(int bytes) {
        addedBytes += bytes;
        update();
    }

    synchronized void take(int bytes) {
        takenBytes += bytes;
        update();
    }

    /// The decoder has stopped, for whatever reason.
    synchronized void end() {
        ended = true;
        update();
    }

    /// It turns low at a quarter and stays so up to a half, so that a worker is not stopped and started for each block.
    private void update() {
        boolean wasLow = low;
        low = !ended && takenBytes >= LONG_OBJECT_BYTES && addedBytes - takenBytes <= capacityBytes / (wasLow ? 2 : 4);
        if (low && !wasLow) {
            core.reserve();
        } else if (wasLow && !low) {
            core.release();
        }
    }
}
