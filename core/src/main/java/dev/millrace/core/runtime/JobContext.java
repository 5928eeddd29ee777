package dev.millrace.core.runtime;

import dev.millrace.core.state.Journal;
import java.util.LinkedHashMap;
import java.util.Map;

/// The live side of a job in one process. Plans are data; whatever cannot be serialised hangs off this.
public final class JobContext implements AutoCloseable {
    /// Plain data that opens something costly, such as a client. Equal keys share one instance within a job.
    public interface Key<T extends Shared> {
        T open(JobContext context);
    }

    /// Something that lives as long as the job.
    public interface Shared extends AutoCloseable {
        @Override
        default void close() {}
    }

    private final Resources resources;
    private final Log log;
    private final Journal journal;
    private final Meter meter = new Meter();
    private final Cancellation cancellation = new Cancellation();
    private final SpareCore spareCore = new SpareCore();
    private final MemoryBudget uploadBudget;
    private final Map<Key<?>, Shared> shared = new LinkedHashMap<>();

    private volatile boolean uploading;

    public JobContext(Resources resources, Log log) {
        this(resources, log, Journal.NONE);
    }

    public JobContext(Resources resources, Log log, Journal journal) {
        this.journal = journal;
        this.resources = resources;
        this.log = log;
        this.uploadBudget = new MemoryBudget(resources.uploadBytes());
    }

    public Resources resources() {
        return resources;
    }

    public Log log() {
        return log;
    }

    public Journal journal() {
        return journal;
    }

    public Meter meter() {
        return meter;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    public SpareCore spareCore() {
        return spareCore;
    }

    /// Bounds the parts of all uploads together. Downloads that start after its first use leave room for it.
    public MemoryBudget uploadBudget() {
        uploading = true;
        return uploadBudget;
    }

    /// The memory that downloads may take.
    public long fetchBytes() {
        return resources.fetchBytes(uploading);
    }

    /// Opens the key's instance on first use. It is closed with this context.
    @SuppressWarnings("unchecked") // Each value was opened by its key.
    public synchronized <T extends Shared> T get(Key<T> key) {
        Shared instance = shared.get(key);
        if (instance == null) {
            instance = key.open(this);
            shared.put(key, instance);
        }
        return (T) instance;
    }

    @Override
    public synchronized void close() {
        shared.values().forEach(Shared::close);
        shared.clear();
    }
}
