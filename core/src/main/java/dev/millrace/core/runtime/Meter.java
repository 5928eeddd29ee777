package dev.millrace.core.runtime;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// Counts what a job has done and where its time went. Safe for many threads; use it per slice, not per row.
public final class Meter {
    /// The quantities that a job counts.
    public enum Count {
        /// The stored size of all inputs; zero while unknown.
        BYTES_EXPECTED,
        /// Stored bytes taken from the inputs, before any decoding.
        BYTES_READ,
        BYTES_WRITTEN,
        /// The files in which rows went to a warehouse.
        SHARDS,
        /// The rows that a source without bytes will make; zero while unknown.
        ROWS_EXPECTED,
        ROWS_READ,
        ROWS_REJECTED,
        ROWS_FILTERED,
        ROWS_WRITTEN
    }

    /// Hears of each unbroken stretch of a span, on the thread that spent it. Times are those of `System.nanoTime`.
    public interface Observer {
        void spent(Stage stage, boolean waiting, long fromNanos, long toNanos);
    }

    private final List<Observer> observers = new CopyOnWriteArrayList<>();
    private final Map<Count, LongAdder> counts = adders(Count.class);
    private final Map<Stage, LongAdder> busy = adders(Stage.class);
    private final Map<Stage, LongAdder> waiting = adders(Stage.class);
    private static final ThreadLocal<@Nullable Span> CURRENT = new ThreadLocal<>();

    private final Phases phases = new Phases();

    public Phases phases() {
        return phases;
    }

    public void addObserver(Observer observer) {
        observers.add(observer);
    }

    public void removeObserver(Observer observer) {
        observers.remove(observer);
    }

    public void add(Count count, long amount) {
        requireNonNull(counts.get(count)).add(amount);
    }

    public long get(Count count) {
        return requireNonNull(counts.get(count)).sum();
    }

    /// Counts this thread's time as work of `stage` until the span is closed.
    public Span busy(Stage stage) {
        return new Span(stage, false);
    }

    /// Counts this thread's time as held up by `stage` until the span is closed.
    public Span waitingFor(Stage stage) {
        return new Span(stage, true);
    }

    public long busyNanos(Stage stage) {
        return requireNonNull(busy.get(stage)).sum();
    }

    public long waitingNanos(Stage stage) {
        return requireNonNull(waiting.get(stage)).sum();
    }

    private static <K extends Enum<K>> Map<K, LongAdder> adders(Class<K> keys) {
        Map<K, LongAdder> adders = new EnumMap<>(keys);
        for (K key : keys.getEnumConstants()) {
            adders.put(key, new LongAdder());
        }
        return adders;
    }

    /// A stretch of one thread's time. Spans nest, and time goes to the innermost one only.
    public final class Span implements AutoCloseable {
        private final Stage stage;
        private final boolean heldUp;
        private final @Nullable Span outer = CURRENT.get();
        private long resumedNanos = System.nanoTime();

        private Span(Stage stage, boolean heldUp) {
            this.stage = stage;
            this.heldUp = heldUp;
            if (outer != null) {
                outer.charge(resumedNanos);
            }
            CURRENT.set(this);
        }

        private void charge(long nowNanos) {
            requireNonNull((heldUp ? waiting : busy).get(stage)).add(nowNanos - resumedNanos);
            if (!observers.isEmpty()) {
                for (Observer observer : observers) {
                    observer.spent(stage, heldUp, resumedNanos, nowNanos);
                }
            }
        }

        @Override
        public void close() {
            long nowNanos = System.nanoTime();
            charge(nowNanos);
            if (outer != null) {
                outer.resumedNanos = nowNanos;
            }
            CURRENT.set(outer);
        }
    }
}
