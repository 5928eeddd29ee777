package dev.millrace.core.fetch;

import dev.millrace.core.runtime.SpareCore;

/// Counts the decoded blocks of one object that wait for a worker, to tell whether its decoder holds the job up.
/// The first remedy, the [SpareCore], costs nothing. More threads cost extra work, so they come second. Safe for many
/// threads.
final class Backlog {
    /// A shorter object is over before help would pay, and others are decoded beside it.
    static final long LONG_OBJECT_BYTES = 16 << 20;

    private final SpareCore core;
    private final long capacityBytes;
    private long addedBytes;
    private long takenBytes;
    private boolean ended;
    private boolean reserved;
    private volatile boolean low;

    Backlog(SpareCore core, long capacityBytes) {
        this.core = core;
        this.capacityBytes = capacityBytes;
    }

    /// Whether the decoder falls behind even with a core of its own.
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

    /// The core is reserved at a half and kept up to three quarters, so that no worker is stopped for each block.
    private void update() {
        long quarter = capacityBytes / 4;
        long waiting = addedBytes - takenBytes;
        boolean wasReserved = reserved;
        reserved = !ended && takenBytes >= LONG_OBJECT_BYTES && waiting <= (wasReserved ? 3 : 2) * quarter;
        low = reserved && waiting <= quarter;
        if (reserved && !wasReserved) {
            core.reserve();
        } else if (wasReserved && !reserved) {
            core.release();
        }
    }
}
