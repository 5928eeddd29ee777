package dev.millrace.sql.duck;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/// Numbers that stand for Java objects where DuckDB keeps a pointer for us.
final class Handles {
    private static final Map<Long, Object> OBJECTS = new ConcurrentHashMap<>();
    private static final AtomicLong LAST = new AtomicLong();

    private final Queue<Long> owned = new ConcurrentLinkedQueue<>();

    /// The object's number, valid until it is removed or [#clear] is called.
    long add(Object object) {
        long handle = LAST.incrementAndGet();
        OBJECTS.put(handle, object);
        owned.add(handle);
        return handle;
    }

    void remove(long handle) {
        owned.remove(handle);
        OBJECTS.remove(handle);
    }

    void clear() {
        for (Long handle = owned.poll(); handle != null; handle = owned.poll()) {
            OBJECTS.remove(handle);
        }
    }

    static <T> T get(long handle, Class<T> type) {
        Object object = OBJECTS.get(handle);
        if (object == null) {
            throw new IllegalStateException("a " + type.getSimpleName() + " is used after it was closed");
        }
        return type.cast(object);
    }
}
