package dev.millrace.bench.kernel;

import dev.millrace.bench.input.Input;
import dev.millrace.bench.input.Samples;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.formats.scan.Kernels;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/// The CSV reader as a worker runs it on a large input: from bytes to typed columns.
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the setup.
@OperationsPerInvocation(KernelBenchmark.SAMPLE_BYTES)
public class ReadBenchmark extends KernelBenchmark {
    @Param({"LINEORDER", "DUMMY", "DOUBLES", "TIMESTAMPS", "NULLS", "TEXT", "WIDE"})
    Input input;

    private SlicedCsv csv;
    private ChunkParser parser;

    @Setup
    public void setUp() throws IOException {
        Kernels.warmUp();
        csv = new SlicedCsv(Samples.bytes(input, SAMPLE_BYTES), SlicedCsv.declaredSchema(input));
        parser = csv.parsers().get();
    }

    @Benchmark
    public long read() {
        return csv.countRows(parser);
    }
}
