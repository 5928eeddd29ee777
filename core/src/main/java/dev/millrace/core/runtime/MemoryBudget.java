package dev.millrace.core.runtime;

import dev.millrace.core.error.JobException;

/// Bounds the bytes that a stage holds, by making it wait. Safe for many threads.
public final class MemoryBudget {
    private final long limit;
    private long held;

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    /// Waits until `bytes` fit. A request above the whole budget is granted once nothing else is held.
    public synchronized void acquire(long bytes) {
        try {
            while (held > 0 && held + bytes > limit) {
                wait();
            }
        } catch (InterruptedException e) {
            throw JobException.interrupted(e);
        }
        held += bytes;
    }

    public synchronized void release(long bytes) {
        held -= bytes;
        notifyAll();
    }
}
