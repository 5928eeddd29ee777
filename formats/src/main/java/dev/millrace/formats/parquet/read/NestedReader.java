package dev.millrace.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.ColumnCast;
import dev.millrace.formats.json.write.JsonValues;
import java.util.Arrays;
import java.util.List;

/// Joins the leaves of one file's nested column into JSON, for one worker. A list is an array, and a struct or a map is
/// an object.
final class NestedReader {
    private final BoundField column;
    private final LeafEntries[] leaves;
    private final ColumnCast cast;
    private final BytesColumn values = new BytesColumn();
    private final ByteOutput json = new ByteOutput();

    NestedReader(BoundField column) {
        Field field = column.field();
        this.column = column;
        this.leaves = column.leaves().stream()
                .map(leaf -> new LeafEntries(leaf.field().type()))
                .toArray(LeafEntries[]::new);
        this.cast = new ColumnCast(
                field.name(), field.type().toString(), Cast.from(DataType.JSON).to(field.type()), null);
    }

    /// @param readers one for each leaf
    /// @param firstRow how many rows of the file come before the slice
    Column read(List<ColumnReader> readers, long firstRow, int rows, Decompressors codecs, Meter meter) {
        String file = column.leaves().getFirst().file();
        for (int i = 0; i < leaves.length; i++) {
            leaves[i].load(readers.get(i), codecs, meter);
        }
        try {
            join(requireNonNull(column.shape()), rows);
        } catch (Flaw flaw) {
            throw flaw.at(BoundColumn.place(file, column.field()));
        }
        return ColumnReader.convert(values, cast, file, column.field(), firstRow, rows);
    }

    private void join(Shape shape, int rows) {
        values.reset(rows);
        json.clear();
        for (int row = 0; row < rows; row++) {
            values.starts()[row] = json.size();
            if (leaves[0].definition(0) < shape.present()) {
                values.setNull(row);
            }
            write(shape, 0, 0);
            values.ends()[row] = json.size();
        }
        for (LeafEntries leaf : leaves) {
            leaf.requireEnd();
        }
        values.setData(json.array());
    }

    /// @param repetition the level at which the value starts, in each of its leaves
    /// @param least the definition level of what encloses it
    private void write(Shape shape, int repetition, int least) {
        if (json.size() > JsonValues.MAX_BYTES) {
            throw Flaw.unsupported("a run of values of over " + (JsonValues.MAX_BYTES >> 20) + " MiB in JSON");
        }
        int definition = leaves[shape.firstLeaf()].definition(least);
        if (definition < shape.present()) {
            skip(shape, repetition, definition);
            JsonValues.writeNull(json);
            return;
        }
        switch (shape.kind()) {
            case VALUE -> leaves[shape.firstLeaf()].spell(repetition, shape.present(), json);
            case STRUCT -> writeFields(shape, repetition);
            case LIST, MAP -> writeItems(shape, repetition, definition == shape.present());
        }
    }

    /// A value that is null or empty has one entry in each of its leaves.
    private void skip(Shape shape, int repetition, int definition) {
        for (int leaf = shape.firstLeaf(); leaf < shape.endLeaf(); leaf++) {
            leaves[leaf].skip(repetition, definition);
        }
    }

    private void writeFields(Shape struct, int repetition) {
        for (int i = 0; i < struct.parts().size(); i++) {
            json.write((byte) (i == 0 ? '{' : ','));
            json.write(struct.keys().get(i));
            write(struct.parts().get(i), repetition, struct.present());
        }
        json.write((byte) '}');
    }

    private void writeItems(Shape shape, int repetition, boolean empty) {
        boolean map = shape.kind() == Shape.Kind.MAP;
        json.write((byte) (map ? '{' : '['));
        if (empty) {
            skip(shape, repetition, shape.present());
        } else {
            writeItem(shape, repetition);
            while (leaves[shape.firstLeaf()].repeats(shape.repetition())) {
                json.write((byte) ',');
                writeItem(shape, shape.repetition());
            }
        }
        json.write((byte) (map ? '}' : ']'));
    }

    private void writeItem(Shape shape, int repetition) {
        if (shape.kind() == Shape.Kind.MAP) {
            writeKey(shape.parts().getFirst(), repetition, shape.present() + 1);
        }
        write(shape.parts().getLast(), repetition, shape.present() + 1);
    }

    /// A key that is no string becomes the string of its JSON.
    private void writeKey(Shape key, int repetition, int least) {
        if (leaves[key.firstLeaf()].definition(least) < key.present()) {
            throw Flaw.unsupported("a map with a null key");
        }
        int start = json.size();
        write(key, repetition, least);
        if (json.array()[start] != '"') {
            int length = json.size() - start;
            byte[] text = Arrays.copyOfRange(json.array(), start, json.size() + Words.PADDING);
            json.setSize(start);
            JsonValues.string(text, 0, length, json);
        }
        json.write((byte) ':');
    }
}
