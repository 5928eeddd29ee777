package dev.millrace.testkit.relay;

import java.util.concurrent.TimeUnit;

/// The timetable of one direction of a connection: when bytes put on the line reach its far end. Times are
/// nanoseconds, as from `System.nanoTime`.
final class Pacer {
    /// A relay that wakes late on a busy machine may make up this much, or the link would be slower for busier tools.
    static final long CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final double nanosPerByte;
    private long freeAt;

    Pacer(long bytesPerSecond, long now) {
        this.nanosPerByte = 1e9 / bytesPerSecond;
        this.freeAt = now;
    }

    /// The line carried nothing until `time`, and that capacity is lost.
    void idleUntil(long time) {
        if (time - freeAt > 0) {
            freeAt = time;
        }
    }

    /// Returns when the last of these bytes arrives.
    long send(int bytes, long now) {
        idleUntil(now - CATCH_UP_NANOS);
        freeAt += (long) Math.ceil(bytes * nanosPerByte);
        return freeAt;
    }
}
