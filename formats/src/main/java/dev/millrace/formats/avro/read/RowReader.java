package dev.millrace.formats.avro.read;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns the plain blocks of one file into a batch, for one thread.
final class RowReader {
    /// Bounds a batch's memory, which the bytes do not: a null may take none.
    private static final long MAX_VALUES = 1 << 24;

    private final Schema schema;
    private final List<Integer> needed;
    private final AvroType[] types;

    /// In the file's order; null for a field that is passed over.
    private final @Nullable FieldReader[] byPosition;

    /// In the order of `needed`.
    private final List<FieldReader> readers = new ArrayList<>();

    private final Column[] columns;

    RowReader(AvroType row, Schema schema, List<Integer> needed) {
        this.schema = schema;
        this.needed = needed.stream().distinct().toList();
        this.types = row.parts.toArray(AvroType[]::new);
        this.byPosition = new FieldReader[types.length];
        this.columns =
                schema.fields().stream().map(field -> Column.of(field.type())).toArray(Column[]::new);
        List<StoredField> stored = StoredField.allOf(row);
        for (int column : this.needed) {
            Field target = schema.field(column);
            int position = row.names.indexOf(target.name());
            if (position < 0) {
                throw new Flaw("it has no column " + Messages.quote(target.name())
                        + Messages.printable(Messages.suggest(target.name(), row.names)));
            }
            try {
                readers.add(new FieldReader(stored.get(position), target));
            } catch (Flaw | UsageException e) {
                throw new Flaw("column " + Messages.quote(target.name()) + ": " + e.getMessage());
            }
            byPosition[position] = readers.getLast();
        }
    }

    Batch read(byte[] data, List<Container.Block> blocks) {
        long total = blocks.stream().mapToLong(Container.Block::rows).sum();
        if (total * Math.max(1, readers.size()) > MAX_VALUES) {
            throw new Flaw("an Avro block of more than " + MAX_VALUES + " values is not supported");
        }
        int rows = (int) total;
        readers.forEach(reader -> reader.begin(rows, data));
        int row = 0;
        int start = 0;
        for (Container.Block block : blocks) {
            var in = new Datums(data, start, block.end());
            for (int end = row + block.rows(); row < end; row++) {
                readRow(in, row);
            }
            if (in.remaining() > 0) {
                throw Flaw.damage("a block has bytes after its last row");
            }
            start = block.end();
        }
        for (int index = 0; index < readers.size(); index++) {
            columns[needed.get(index)] = readers.get(index).finish(rows);
        }
        return new Batch(schema, columns, rows);
    }

    private void readRow(Datums in, int row) {
        for (int position = 0; position < types.length; position++) {
            FieldReader reader = byPosition[position];
            if (reader == null) {
                in.skip(types[position], 0);
            } else {
                reader.read(in, row);
            }
        }
    }
}
