package dev.millrace.core.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.ValueText;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Sorts the rows of one worker's batches by partition, keeping their order within each.
final class RowGroups {
    private static final int NULL_LENGTH = -1;

    /// A partition, and where its rows are in [RowGroups#rows].
    static final class Group {
        final byte[] stem;
        int start;
        int end;
        private int count;

        private Group(String stem) {
            this.stem = stem.getBytes(UTF_8);
        }
    }

    private final Partitioning partitioning;
    private final int[] columns;
    private final List<DataType> types;
    private final List<ValueText.Printer> printers;
    private final BytesColumn[] texts;
    private final Map<ByteBuffer, Group> known = new HashMap<>();
    private final List<Group> present = new ArrayList<>();
    private final ByteOutput key = new ByteOutput();
    private Group[] groupOfRow = new Group[0];
    private int[] rows = new int[0];

    RowGroups(Partitioning partitioning, Schema schema) {
        this.partitioning = partitioning;
        this.columns = partitioning.columns().stream()
                .mapToInt(schema.names()::indexOf)
                .toArray();
        this.types = Arrays.stream(columns)
                .mapToObj(column -> schema.field(column).type())
                .toList();
        this.printers =
                types.stream().map(type -> ValueText.load().printer(type)).toList();
        this.texts = new BytesColumn[columns.length];
    }

    /// The row numbers of the last batch, group after group.
    int[] rows() {
        return rows;
    }

    /// Returns the partitions that the batch has rows of.
    List<Group> sort(Batch batch) {
        present.forEach(group -> group.count = 0);
        present.clear();
        if (rows.length < batch.rows()) {
            rows = new int[2 * batch.rows()];
            groupOfRow = new Group[rows.length];
        }
        Arrays.setAll(texts, i -> printers.get(i).print(batch.column(columns[i]), batch.rows()));
        for (int row = 0; row < batch.rows(); row++) {
            Group group = row > 0 && columns.length == 0 ? groupOfRow[0] : find(row);
            groupOfRow[row] = group;
            if (group.count++ == 0) {
                present.add(group);
            }
        }
        int start = 0;
        for (Group group : present) {
            group.start = start;
            group.end = start;
            start += group.count;
        }
        for (int row = 0; row < batch.rows(); row++) {
            rows[groupOfRow[row].end++] = row;
        }
        return present;
    }

    private Group find(int row) {
        key.clear();
        for (BytesColumn text : texts) {
            int length = text.isNull(row) ? NULL_LENGTH : text.ends()[row] - text.starts()[row];
            key.writeInt(length);
            if (length > 0) {
                key.write(text.data(), text.starts()[row], length);
            }
        }
        Group group = known.get(ByteBuffer.wrap(key.array(), 0, key.size()));
        return group == null ? add(row) : group;
    }

    private Group add(int row) {
        if (known.size() == SplitSink.MAX_PARTITIONS) {
            throw SplitSink.tooManyPartitions();
        }
        List<@Nullable String> values = new ArrayList<>();
        for (BytesColumn text : texts) {
            int start = text.starts()[row];
            values.add(text.isNull(row) ? null : new String(text.data(), start, text.ends()[row] - start, UTF_8));
        }
        var group = new Group(partitioning.stem(values, types));
        known.put(ByteBuffer.wrap(key.toByteArray()), group);
        return group;
    }
}
