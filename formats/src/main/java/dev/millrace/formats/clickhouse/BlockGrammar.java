package dev.millrace.formats.clickhouse;

import dev.millrace.core.bytes.Words;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads Native. All the blocks of a file must have the same columns.
///
/// @param zones by column, the zone of times whose type names none; UTC for the rest
record BlockGrammar(Map<String, ZoneId> zones) implements Grammar {

    /// The columns are spread over the first block, so this needs all of it.
    @Override
    public List<WireColumn> header(Unpacking in) {
        int start = in.position();
        int count = in.columnCount();
        int rows = in.varint();
        List<WireColumn> columns = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String name = in.label();
            String type = in.label();
            columns.add(new WireColumn(
                    name,
                    WireType.parse(type, zones.getOrDefault(name, ZoneOffset.UTC))
                            .or(() -> ForeignType.parse(type).map(_ -> WireType.foreign(type)))
                            .orElseThrow(() -> WireColumn.unsupported(name, type))));
            column(in, columns.getLast().type(), null, 0, rows);
        }
        in.moveTo(start);
        return columns;
    }

    @Override
    public int unit(Unpacking in, List<WireColumn> columns, @Nullable Loading[] into, int firstRow) {
        int count = in.columnCount();
        int rows = in.varint();
        for (int i = 0; i < columns.size(); i++) {
            WireColumn column = columns.get(i);
            if (count != columns.size()
                    || !in.label().equals(column.name())
                    || !in.label().equals(column.type().name())) {
                throw Unpacking.damaged("a block with other columns than the first");
            }
            column(in, column.type(), into[i], firstRow, rows);
        }
        return rows;
    }

    private static void column(Unpacking in, WireType type, @Nullable Loading into, int firstRow, int rows) {
        if (rows == 0) {
            return;
        }
        if (type.layout() == WireType.Layout.FOREIGN) {
            ForeignType.parse(type.name()).orElseThrow().skip(in, rows);
            return;
        }
        if (type.dictionary()) {
            dictionary(in, type, into, firstRow, rows);
            return;
        }
        int markers = in.take(type.nullable() ? rows : 0);
        if (into == null) {
            in.skip(type, rows);
            return;
        }
        into.read(in, firstRow, firstRow + rows);
        for (int row = 0; type.nullable() && row < rows; row++) {
            if (in.isNullAt(markers + row)) {
                into.setNull(firstRow + row);
            }
        }
    }

    private static void dictionary(Unpacking in, WireType type, @Nullable Loading into, int firstRow, int rows) {
        if (in.word() != Dictionary.VERSION) {
            throw Dictionary.unknownKind();
        }
        int width = Dictionary.indexWidth(in.word());
        int keys = in.count();
        int firstKey = in.position();
        in.skip(type, keys);
        if (in.word() != rows) {
            throw Unpacking.damaged("a LowCardinality column of the wrong length");
        }

        int indexes = in.take((long) rows * width);
        if (into == null) {
            return;
        }
        int end = in.position();
        int[] offsets = keyOffsets(in, type, firstKey, keys);
        long mask = -1L >>> (Long.SIZE - Byte.SIZE * width);
        for (int row = 0; row < rows; row++) {
            long key = Words.getLong(in.data(), indexes + row * width) & mask;
            if (key < 0 || key >= keys) {
                throw Unpacking.damaged("an index beyond its LowCardinality dictionary");
            }
            in.moveTo(offsets[(int) key]);
            into.read(in, firstRow + row, firstRow + row + 1);
            if (key == 0 && type.nullable()) {
                into.setNull(firstRow + row);
            }
        }
        in.moveTo(end);
    }

    private static int[] keyOffsets(Unpacking in, WireType type, int firstKey, int keys) {
        int[] offsets = new int[keys];
        in.moveTo(firstKey);
        for (int key = 0; key < keys; key++) {
            offsets[key] = in.position();
            in.skip(type, 1);
        }
        return offsets;
    }
}
