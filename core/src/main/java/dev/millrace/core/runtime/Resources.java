package dev.millrace.core.runtime;

import dev.millrace.core.error.UsageException;
import java.io.Serializable;

/// What a job may use.
///
/// @param threads the number of workers
/// @param memoryBytes the budget for data in flight
/// @param sliceBytes how much input a worker takes at a time
public record Resources(int threads, long memoryBytes, int sliceBytes, Limits limits) implements Serializable {
    public static final int MAX_THREADS = 1024;
    public static final long MIN_MEMORY_BYTES = 32L << 20;

    /// Small enough for a core's own caches, and large enough that handing slices around costs next to nothing.
    public static final int DEFAULT_SLICE_BYTES = 256 << 10;

    private static final long BASE_MEMORY_BYTES = 320L << 20;
    private static final long MEMORY_BYTES_PER_THREAD = 64L << 20;

    public Resources {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new UsageException("the number of threads must be 1 to " + MAX_THREADS + ", not " + threads);
        }
        if (memoryBytes < MIN_MEMORY_BYTES) {
            throw new UsageException("the memory budget must be at least " + (MIN_MEMORY_BYTES >> 20) + " MiB");
        }
    }

    /// One worker for each core, and memory to match.
    public static Resources defaults() {
        int cores = Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
        long wanted = Math.max(BASE_MEMORY_BYTES, cores * MEMORY_BYTES_PER_THREAD);
        long affordable = Math.max(MIN_MEMORY_BYTES, Runtime.getRuntime().maxMemory() / 2);
        return new Resources(cores, Math.min(wanted, affordable), DEFAULT_SLICE_BYTES, Limits.NONE);
    }

    public Resources withThreads(int count) {
        return new Resources(count, memoryBytes, sliceBytes, limits);
    }

    public Resources withMemoryBytes(long bytes) {
        return new Resources(threads, bytes, sliceBytes, limits);
    }

    public Resources withSliceBytes(int bytes) {
        return new Resources(threads, memoryBytes, bytes, limits);
    }

    public Resources withLimits(Limits value) {
        return new Resources(threads, memoryBytes, sliceBytes, value);
    }

    // Each stage has a share of its own, so that none can starve the stage that it waits for.

    /// The share for ranges that are fetched ahead of the workers.
    ///
    /// @param uploading whether the job also sends parts, and so needs as many connections out as in
    public long fetchBytes(boolean uploading) {
        return memoryBytes / 16 * (uploading ? 8 : 12);
    }

    /// The share for streams that are decoded ahead of the workers. One that is decoded in parallel has as much again.
    public long decodeBytes() {
        return memoryBytes / 16;
    }

    /// How much of its rows a format such as Parquet may hold back, to write them column by column.
    public long containerBytes() {
        return memoryBytes / 6;
    }

    /// The share for parts on their way. Each open writer also holds the part that it is filling.
    public long uploadBytes() {
        return memoryBytes / 16 * 6;
    }
}
