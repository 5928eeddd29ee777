package dev.millrace.formats.csv.read;

import dev.millrace.bench.input.Input;
import dev.millrace.bench.input.Samples;
import dev.millrace.bench.kernel.KernelBenchmark;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.runtime.Resources;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.scan.Kernel;
import dev.millrace.formats.scan.Kernels;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/// Cuts CSV into records and fields, and converts nothing. It is in the reader's package because that step has no
/// public entry point.
@NullMarked
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the setup.
@OperationsPerInvocation(KernelBenchmark.SAMPLE_BYTES)
public class TokenizeBenchmark extends KernelBenchmark {
    public enum Scanner {
        PLAIN,
        WORDS,
        VECTOR
    }

    @Param({"LINEORDER", "NULLS", "TEXT", "WIDE"})
    public Input input;

    @Param
    public Scanner scanner;

    private final Records records = new Records();
    private Indexer indexer;
    private Shape shape;
    private byte[] data;
    private int limit;

    @Setup
    public void setUp() throws IOException {
        Kernel kernel = switch (scanner) {
            case PLAIN -> null;
            case WORDS -> Kernels.WORDS;
            case VECTOR -> Kernels.vectors().getLast();
        };
        indexer = new Indexer(new Syntax(CsvDialect.RFC_4180), () -> kernel);
        int width = input.shape().columns().size();
        shape = new Shape(width, width, width, IntStream.range(0, width).boxed().toList(), List.of(), 0);
        byte[] text = Samples.bytes(input, SAMPLE_BYTES);
        limit = 1 + text.length; // Position 0 stands for a missing field.
        data = new byte[limit + Words.PADDING];
        System.arraycopy(text, 0, data, 1, text.length);
    }

    @Benchmark
    public long tokenize() {
        long cells = 0;
        for (int start = 1; start < limit; start = records.end) {
            records.reset(start);
            indexer.extend(records, shape, data, Math.min(limit, start + Resources.DEFAULT_SLICE_BYTES), limit, true);
            if (records.faulty) {
                throw new IllegalStateException("the sample is faulty at byte " + records.end);
            }
            cells += records.cells.count;
        }
        return cells;
    }
}
