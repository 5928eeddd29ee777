package dev.millrace.bench.kernel;

import dev.millrace.bench.input.Input;
import dev.millrace.bench.input.Samples;
import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.Schema;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/// Formats batches. Operations are bytes of the CSV that they were read from, so the rates compare with the reader's.
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the setup.
@OperationsPerInvocation(KernelBenchmark.SAMPLE_BYTES)
public class WriteBenchmark extends KernelBenchmark {
    @Param({"LINEORDER", "DUMMY", "DOUBLES", "TIMESTAMPS", "NULLS", "TEXT", "WIDE"})
    Input input;

    @Param({"csv", "ndjson"})
    String format;

    private final ByteOutput out = new ByteOutput();
    private List<Batch> batches;
    private OutputFormat.Formatter formatter;

    @Setup
    public void setUp() throws IOException {
        Schema schema = SlicedCsv.declaredSchema(input);
        batches = new SlicedCsv(Samples.bytes(input, SAMPLE_BYTES), schema).batches();
        formatter = FileType.parse(format).output("pass as the format").newFormatter(schema);
    }

    @Benchmark
    public long write() {
        long bytes = 0;
        for (Batch batch : batches) {
            out.clear();
            formatter.format(batch, out);
            bytes += out.size();
        }
        return bytes;
    }
}
