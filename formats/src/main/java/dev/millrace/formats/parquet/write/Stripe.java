package dev.millrace.formats.parquet.write;

import dev.millrace.core.runtime.ArrayPool;
import java.util.concurrent.atomic.AtomicInteger;

/// Consecutive [Frames] of one file, enough for a page of each column. One thread fills it, and then many read it.
final class Stripe {
    private final ArrayPool pool;
    private final int fullBytes;

    /// The thread that fills it, and each page that is yet to take its values.
    private final AtomicInteger users = new AtomicInteger(1);

    private byte[] data;
    private int size;

    Stripe(ArrayPool pool, int firstBytes, int fullBytes) {
        this.pool = pool;
        this.fullBytes = fullBytes;
        this.data = pool.take(firstBytes);
    }

    byte[] data() {
        return data;
    }

    int size() {
        return size;
    }

    boolean hasRoom(int length) {
        return length <= fullBytes - size;
    }

    void add(byte[] frame, int offset, int length) {
        if (length > data.length - size) {
            byte[] larger = pool.take(Math.max(size + length, Math.min(fullBytes, size + size / 2)));
            System.arraycopy(data, 0, larger, 0, size);
            pool.give(data);
            data = larger;
        }
        System.arraycopy(frame, offset, data, size, length);
        size += length;
    }

    /// Keeps the frames from `from` up to `to` for a page, which must [#release] them.
    Part share(int column, int from, int to) {
        users.incrementAndGet();
        return new Part(this, column, from, to);
    }

    void release() {
        if (users.decrementAndGet() == 0) {
            pool.give(data);
        }
    }

    /// The rows of one page.
    record Part(Stripe stripe, int column, int from, int to) {}
}
