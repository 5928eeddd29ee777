package dev.millrace.bench.kernel;

import dev.millrace.bench.input.Input;
import dev.millrace.bench.input.Samples;
import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.parse.Spans;
import dev.millrace.formats.parse.ValueParser;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/// Converts the text of one column. An operation is a value.
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the setup.
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(ConvertBenchmark.VALUES)
public class ConvertBenchmark extends KernelBenchmark {
    static final int VALUES = 1 << 15;

    /// An input and one of its columns.
    @Param({
        "LINEORDER.LO_QUANTITY",
        "LINEORDER.LO_REVENUE",
        "LINEORDER.LO_COMMITDATE",
        "WIDE.c1",
        "DOUBLES.price",
        "DOUBLES.normal",
        "DOUBLES.magnitude",
        "TIMESTAMPS.created",
        "TIMESTAMPS.received",
        "TIMESTAMPS.observed",
        "TEXT.title"
    })
    String column;

    private ValueParser parser;
    private Spans spans;

    @Setup
    public void setUp() throws IOException {
        String[] names = column.split("\\.", 2);
        Input input = Input.valueOf(names[0]);
        Schema schema = SlicedCsv.declaredSchema(input);
        int index = schema.names().indexOf(names[1]);
        var batch = new Batch(schema);
        batch.reset(VALUES);
        spans = textOf(input, index);
        parser = ValueParser.of(schema.field(index).type(), null, batch.column(index));
        parser.begin(spans.data());
    }

    /// Packs the column's values together, so that they stay in the cache as a slice does.
    private static Spans textOf(Input input, int index) throws IOException {
        var text = new ByteOutput();
        int[] starts = new int[VALUES];
        int[] ends = new int[VALUES];
        int value = 0;
        for (Batch batch : new SlicedCsv(Samples.rows(input, VALUES), SlicedCsv.binarySchema(input)).batches()) {
            var fields = (BytesColumn) batch.column(index);
            for (int row = 0; row < batch.rows(); row++) {
                text.write((byte) ',');
                starts[value] = text.size();
                text.write(fields.data(), fields.starts()[row], fields.ends()[row] - fields.starts()[row]);
                ends[value++] = text.size();
            }
        }
        return new Spans(Arrays.copyOf(text.array(), text.size() + Words.PADDING), starts, ends, 0, 1);
    }

    @Benchmark
    public void convert() {
        for (int row = parser.parseUsual(spans, 0, VALUES);
                row < VALUES;
                row = parser.parseUsual(spans, row + 1, VALUES)) {
            parser.parse(spans.data(), spans.starts()[row], spans.ends()[row], row);
        }
    }
}
