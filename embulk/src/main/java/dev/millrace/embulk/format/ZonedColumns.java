package dev.millrace.embulk.format;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.file.RangedFormat;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.MappedFeed;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Has a format that stores types read times without a zone in each column's `timezone`. The rows then have Embulk's
/// own types again, which hold instants alone.
///
/// @param format declares the `zoned` columns
record ZonedColumns(RangedFormat format, Schema zoned, Schema plain) implements RangedFormat {
    static ParserPlugin.Configured configure(Columns columns, Function<Schema, RangedFormat> declaring) {
        RangedFormat format = declaring.apply(columns.zoned());
        if (!columns.zoned().equals(columns.schema())) {
            format = new ZonedColumns(format, columns.zoned(), columns.schema());
        }
        return new ParserPlugin.Configured(format, List.of(), columns.schema(), columns.ownPatterns());
    }

    @Override
    public InputFormat settle(InputObjects objects) {
        return new ZonedColumns((RangedFormat) format.settle(objects), zoned, plain);
    }

    @Override
    public Schema schema(Supplier<Head> head) {
        return plain;
    }

    @Override
    public Feed open(Schema schema, List<Integer> needed, InputObjects objects, int firstInput) {
        return new MappedFeed(format.open(zoned, needed, objects, firstInput), () -> cursor -> {
            Batch batch = cursor.read();
            return new Batch(
                    plain,
                    IntStream.range(0, plain.size()).mapToObj(batch::column).toArray(Column[]::new),
                    batch.rows());
        });
    }
}
