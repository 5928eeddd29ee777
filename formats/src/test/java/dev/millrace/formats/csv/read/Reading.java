package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Kernel;
import dev.millrace.formats.scan.Kernels;
import dev.millrace.formats.testing.SlicedReading;
import java.nio.file.Path;
import java.util.List;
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
                        .mapToObj(row -> row(batch, row))
                        .toList());
    }

    /// Returns what `rowsOf` makes of each batch, in order.
    <T> List<T> read(CsvInput input, List<Codec> codecs, Path file, Function<Batch, List<T>> rowsOf) {
        return new SlicedReading(sliceBytes, threads)
                .read(new Decoding.Fixed(new WithKernel(input, kernel), codecs), file, rowsOf);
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
}
