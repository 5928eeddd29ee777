package dev.millrace.formats.clickhouse;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Native: each batch becomes one block, which names its columns and their types.
///
/// @param columns for each column of the schema, what it is converted to, exactly; null keeps the types
public record NativeOutput(@Nullable List<WireColumn> columns) implements OutputFormat {
    @Override
    public Formatter newFormatter(Schema schema) {
        List<WireColumn> targets = columns == null ? WireColumn.of(schema, true) : columns;
        return new Blocks(targets, Storing.each(schema, targets));
    }

    private static final class Blocks implements Formatter {
        private final List<WireColumn> columns;
        private final List<Storing> conversions;
        private final List<byte[]> labels;
        private final Dictionary dictionary = new Dictionary();

        Blocks(List<WireColumn> columns, List<Storing> conversions) {
            this.columns = columns;
            this.conversions = conversions;
            this.labels = columns.stream().map(Blocks::label).toList();
        }

        private static byte[] label(WireColumn column) {
            var label = new ByteOutput();
            Packing.string(column.name(), label);
            Packing.string(column.type().name(), label);
            return label.toByteArray();
        }

        /// Only a check before appending asks for this, and the columns are spread all over a block.
        @Override
        public void signature(ByteOutput out) {
            throw new UsageException("appending to a Native file is not supported; write another file beside it");
        }

        /// A block without rows, which keeps the columns.
        @Override
        public void noRows(ByteOutput out) {
            Packing.varint(columns.size(), out);
            Packing.varint(0, out);
            labels.forEach(out::write);
        }

        @Override
        public void format(Batch batch, ByteOutput out) {
            int rows = batch.rows();
            if (rows == 0) {
                return; // ClickHouse would stop reading at an empty block.
            }
            Packing.varint(columns.size(), out);
            Packing.varint(rows, out);
            for (int i = 0; i < columns.size(); i++) {
                out.write(labels.get(i));
                write(columns.get(i).type(), conversions.get(i).apply(batch.column(i), rows), rows, out);
            }
        }

        private void write(WireType type, Column column, int rows, ByteOutput out) {
            if (type.dictionary()) {
                dictionary.write(type, column, rows, out);
                return;
            }
            if (type.nullable()) {
                byte[] data = out.reserve(rows);
                int at = out.size();
                for (int row = 0; row < rows; row++) {
                    data[at + row] = (byte) (column.isNull(row) ? 1 : 0);
                }
                out.setSize(at + rows);
            }
            Packing.values(type, column, 0, rows, out);
        }
    }
}
