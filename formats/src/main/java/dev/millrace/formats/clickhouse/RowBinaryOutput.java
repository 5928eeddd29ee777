package dev.millrace.formats.clickhouse;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.Schema;
import java.util.Arrays;
import java.util.List;

/// RowBinary: the values of each row, with nothing between them.
///
/// @param typed whether the names and types come first, as in `RowBinaryWithNamesAndTypes`
public record RowBinaryOutput(boolean typed) implements OutputFormat {
    @Override
    public Formatter newFormatter(Schema schema) {
        List<WireColumn> columns = WireColumn.of(schema, typed);
        return new Rows(columns, Storing.each(schema, columns), typed);
    }

    private record Rows(List<WireColumn> columns, List<Storing> conversions, boolean typed) implements Formatter {
        @Override
        public void header(ByteOutput out) {
            if (typed) {
                Packing.varint(columns.size(), out);
                columns.forEach(column -> Packing.string(column.name(), out));
                columns.forEach(column -> Packing.string(column.type().name(), out));
            }
        }

        /// A check before appending would take the file for text, whose last line must have its end.
        @Override
        public void signature(ByteOutput out) {
            throw new UsageException("appending to a RowBinary file is not supported; write another file beside it");
        }

        @Override
        public void format(Batch batch, ByteOutput out) {
            var stored = new Column[columns.size()];
            Arrays.setAll(stored, i -> conversions.get(i).apply(batch.column(i), batch.rows()));
            for (int row = 0; row < batch.rows(); row++) {
                for (int i = 0; i < stored.length; i++) {
                    write(columns.get(i).type(), stored[i], row, out);
                }
            }
        }

        private static void write(WireType type, Column column, int row, ByteOutput out) {
            if (type.nullable()) {
                out.write((byte) (column.isNull(row) ? 1 : 0));
            }
            if (!column.isNull(row)) {
                Packing.values(type, column, row, row + 1, out);
            }
        }
    }
}
