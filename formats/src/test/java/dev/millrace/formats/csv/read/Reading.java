package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.engine.Engine;
import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.Glob;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Kernel;
import dev.millrace.formats.scan.Kernels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Reads delimited text through the whole engine, with a chosen slice size, thread count and kernel.
record Reading(int sliceBytes, int threads, Kernel kernel) {
    static final Reading PLAIN = new Reading(1 << 20, 1, null);
    static final Reading DEFAULT = new Reading(Resources.DEFAULT_SLICE_BYTES, 2, Kernels.WORDS);

    /// Returns the rows, with strings in Latin-1 so that every byte shows, and integers as numbers.
    List<List<String>> rows(CsvInput input, Path file) {
        return read(
                input,
                List.of(),
                file,
                batch -> IntStream.range(0, batch.rows())
                        .mapToObj(row -> Collector.row(batch, row))
                        .toList());
    }

    /// Returns what `rowsOf` makes of each batch, in order.
    <T> List<T> read(CsvInput input, List<Codec> codecs, Path file, Function<Batch, List<T>> rowsOf) {
        List<T> rows = new ArrayList<>();
        var decoding = new Decoding.Fixed(new WithKernel(input, kernel), codecs);
        var source = new FileSource(LocalFiles.DEFAULT, new Glob(file.toString()), decoding);
        var resources = Resources.defaults().withThreads(threads).withSliceBytes(sliceBytes);
        try (var context = new JobContext(resources, Log.NONE)) {
            Engine.run(
                    new Job(source, List.of(), (_, inputs, _) -> new Collector<>(rows, rowsOf, inputs.size())),
                    context);
        }
        return rows;
    }

    /// The rows, or where the first fault is.
    Object outcome(CsvInput input, Path file) {
        try {
            return rows(input, file);
        } catch (BadRecordException e) {
            return e.position();
        }
    }

    private record WithKernel(CsvInput input, Kernel kernel) implements InputFormat {
        @Override
        public Schema schema(Supplier<Head> head) {
            return input.schema(head);
        }

        @Override
        public Supplier<ChunkParser> open(Schema schema, JobContext context) {
            return input.open(schema, () -> kernel, context.meter());
        }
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

        private static List<String> row(Batch batch, int row) {
            return IntStream.range(0, batch.schema().size())
                    .mapToObj(batch::column)
                    .map(column -> column.isNull(row)
                            ? null
                            : column instanceof BytesColumn text
                                    ? new String(
                                            text.data(),
                                            text.starts()[row],
                                            text.ends()[row] - text.starts()[row],
                                            ISO_8859_1)
                                    : Long.toString(((LongColumn) column).values()[row]))
                    .toList();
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
