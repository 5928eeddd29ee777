package dev.millrace.core.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reuses arrays of many sizes that live too long to die young, and so would fill the heap. Safe for many threads.
public final class ArrayPool {
    private static final int MIN_BYTES = 64;
    private static final int SIZES_PER_DOUBLING = 4;

    private final long maxIdleBytes;
    private final Map<Integer, Deque<byte[]>> idle = new HashMap<>();
    private long idleBytes;

    public ArrayPool(long maxIdleBytes) {
        this.maxIdleBytes = maxIdleBytes;
    }

    /// Returns an array of at least `length` bytes. Its content is undefined.
    public byte[] take(int length) {
        int step = Math.max(MIN_BYTES, Integer.highestOneBit(length) / SIZES_PER_DOUBLING);
        int size = Math.max(length, Math.ceilDiv(length, step) * step);
        byte[] array = poll(size);
        return array == null ? new byte[size] : array;
    }

    private synchronized byte @Nullable [] poll(int size) {
        Deque<byte[]> arrays = idle.get(size);
        byte[] array = arrays == null ? null : arrays.pollLast();
        idleBytes -= array == null ? 0 : size;
        return array;
    }

    public synchronized void give(byte[] array) {
        if (idleBytes > maxIdleBytes) { // What has piled up is of sizes that are no longer asked for.
            idle.clear();
            idleBytes = 0;
        }
        idle.computeIfAbsent(array.length, _ -> new ArrayDeque<>()).addLast(array);
        idleBytes += array.length;
    }
}
