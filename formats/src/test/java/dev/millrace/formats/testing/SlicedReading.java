package dev.millrace.formats.testing;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.engine.Engine;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Source;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.Glob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/// Reads a file through the whole engine, with a chosen slice size and thread count.
public record SlicedReading(int sliceBytes, int threads) {
    /// Returns what `rowsOf` makes of each batch, in order.
    public <T> List<T> read(Decoding decoding, Path file, Function<Batch, List<T>> rowsOf) {
        return read(new FileSource(LocalFiles.DEFAULT, new Glob(file.toString()), decoding), rowsOf);
    }

    public <T> List<T> read(Source source, Function<Batch, List<T>> rowsOf) {
        List<T> rows = new ArrayList<>();
        var resources = Resources.defaults().withThreads(threads).withSliceBytes(sliceBytes);
        try (var context = new JobContext(resources, Log.NONE)) {
            Engine.run(
                    new Job(source, List.of(), (_, inputs, _) -> new Collector<>(rows, rowsOf, inputs.size())),
                    context);
        }
        return rows;
    }

    /// Passes each batch through the ordered stage as a number under which its rows are parked.
    private static final class Collector<T> implements WritePlan, WritePlan.TaskWriter, Staged {
        private final List<T> rows;
        private final Function<Batch, List<T>> rowsOf;
        private final int inputs;
        private final Map<Integer, List<T>> parked = new ConcurrentHashMap<>();
        private final AtomicInteger numbers = new AtomicInteger();

        Collector(List<T> rows, Function<Batch, List<T>> rowsOf, int inputs) {
            this.rowsOf = rowsOf;
            this.rows = rows;
            this.inputs = inputs;
        }

        @Override
        public List<Task> tasks() {
            return List.of(new Task(0, 0, inputs));
        }

        @Override
        public Encoder newEncoder(JobContext context) {
            return (batch, out) -> {
                int number = numbers.incrementAndGet();
                parked.put(number, rowsOf.apply(batch));
                Words.putInt(out.reserve(Integer.BYTES), 0, number);
            };
        }

        @Override
        public TaskWriter open(Task task, JobContext context) {
            return this;
        }

        @Override
        public void write(ByteOutput encoded, int count) {
            rows.addAll(parked.remove(Words.getInt(encoded.array(), 0)));
        }

        @Override
        public CompletableFuture<Staged> finish() {
            return CompletableFuture.completedFuture(this);
        }

        @Override
        public void abort() {}

        @Override
        public void commit(List<Staged> staged, JobContext context) {}

        @Override
        public void discard(Staged staged, JobContext context) {}
    }
}
