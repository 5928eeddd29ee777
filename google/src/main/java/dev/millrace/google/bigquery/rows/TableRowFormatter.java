package dev.millrace.google.bigquery.rows;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.ColumnCast;
import dev.millrace.formats.cast.NulledValues;
import dev.millrace.google.bigquery.schema.TableColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Converts the mapped columns of batches and hands them to the file's formatter, for one thread.
final class TableRowFormatter implements OutputFormat.Formatter {
    private final List<Mapping> mappings;
    private final boolean nullIsBlankLine;
    private final List<ColumnCast> casts = new ArrayList<>();
    private final Schema staged;
    private final OutputFormat.Formatter file;

    TableRowFormatter(TableRows rows, Schema input, @Nullable JobContext context) {
        this.mappings = rows.mappings();
        this.nullIsBlankLine = rows.format() == SourceFormat.CSV && mappings.size() == 1;
        List<Field> fields = new ArrayList<>();
        for (Mapping mapping : mappings) {
            TableColumn target = mapping.target();
            Field source = input.field(mapping.source());
            Cast cast = new Staging(target, mapping.conversion(), rows.format()).from(source.type());
            NulledValues nulled = context == null || mapping.conversion().strict() ? null : NulledValues.of(context);
            casts.add(new ColumnCast(source.name(), TypeNames.of(target), cast, nulled));
            fields.add(new Field(target.name(), cast.type(), target.mode() != TableColumn.Mode.REQUIRED));
        }
        this.staged = new Schema(fields);
        this.file =
                context == null ? rows.file().newFormatter(staged) : rows.file().newFormatter(staged, context);
    }

    @Override
    public void header(ByteOutput out) {
        file.header(out);
    }

    @Override
    public void format(Batch batch, ByteOutput out) {
        Column[] columns = new Column[mappings.size()];
        for (int index = 0; index < columns.length; index++) {
            columns[index] =
                    casts.get(index).apply(batch.column(mappings.get(index).source()), batch.rows());
            if (columns[index].hasNulls()) {
                requireRoomForNull(staged.field(index));
            }
        }
        file.format(new Batch(staged, columns, batch.rows()), out);
    }

    private void requireRoomForNull(Field field) {
        if (!field.nullable()) {
            throw nullRefusal(field, "it is REQUIRED; make it NULLABLE");
        }
        if (nullIsBlankLine) {
            throw nullRefusal(field, "alone in a CSV row it is a blank line, which BigQuery may skip; use AVRO");
        }
    }

    private static JobException nullRefusal(Field field, String reason) {
        return new JobException("cannot load null into column " + Messages.quote(field.name()) + ": " + reason);
    }

    @Override
    public void close() {
        file.close();
    }
}
