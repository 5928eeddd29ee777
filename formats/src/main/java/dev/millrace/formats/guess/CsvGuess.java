package dev.millrace.formats.guess;

import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.read.CsvInput;
import dev.millrace.formats.csv.read.StatedCsv;
import dev.millrace.formats.scan.Kernels;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/// Delimited text of which the user has left something open. Until it is settled, it is what its name says.
///
/// @param format `csv` and `tsv` leave the dialect open; ClickHouse's names fix it
record CsvGuess(String format, ReadOptions stated) implements InputFormat {
    CsvInput named() {
        return StatedCsv.of(format, stated);
    }

    boolean leavesDialectOpen() {
        return format.equals("csv") || format.equals("tsv");
    }

    @Override
    public InputFormat settle(InputObjects objects) {
        // The other cores have nothing to do while the samples are read.
        if (objects.objects().stream().mapToLong(ObjectInfo::size).sum() >= Kernels.WORTH_WARMING_BYTES) {
            Kernels.warmUp();
        }
        var samples = new Samples(
                objects,
                stated.sampling(),
                stated.schema() == null || stated.sampling().everything());
        List<Samples.Sampled> some = samples.ofSome();
        if (some.isEmpty() && stated.schema() == null) {
            throw GuessedInput.empty();
        }
        return some.isEmpty() ? named() : new CsvSettling(this, samples, some).settle();
    }

    @Override
    public Schema schema(Supplier<Head> head) {
        return named().schema(head);
    }

    @Override
    public void rehearse(BooleanSupplier waiting) {
        named().rehearse(waiting);
    }

    @Override
    public Supplier<ChunkParser> open(Schema schema, JobContext context) {
        return named().open(schema, context);
    }
}
