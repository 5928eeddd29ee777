package dev.millrace.core.runtime;

/// Lets a serial stage that all workers wait for have a core to itself. While it is reserved, one worker rests:
/// otherwise that worker would be woken for every other slice, and take turns with the stage on its core.
public final class SpareCore {
    private volatile int reservations;

    public synchronized void reserve() {
        reservations++;
    }

    public synchronized void release() {
        reservations--;
        notifyAll();
    }

    public boolean isReserved() {
        return reservations > 0;
    }

    /// Waits for a release, but no longer than `millis`.
    @SuppressWarnings("WaitNotInLoop") // The caller's loop has a second reason to stop.
    public synchronized void awaitRelease(long millis) throws InterruptedException {
        if (isReserved()) {
            wait(millis);
        }
    }
}
