package dev.millrace.formats.clickhouse;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.JobException;
import java.util.Arrays;

/// Writes `LowCardinality` columns of Native, for one thread: the keys, and then for each row the index of its key.
///
/// A reader merges equal keys, so finding them only saves bytes and its time. One probe of a small table does that for
/// strings, and costs the same however many of them differ.
final class Dictionary {
    static final long VERSION = 1;

    /// Says that the block brings its own keys. The low byte is the logarithm of an index's width.
    private static final long OWN_KEYS = 0x600;

    private static final long WIDTH_LOGS = 3;

    private static final int SLOT_BITS = 12;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    /// Key 0 stands for NULL, and is blank where there is none.
    private static final int FIRST_KEY = 1;

    private final int[] slots = new int[1 << SLOT_BITS];
    private int[] keyRows = new int[0];
    private long[] indexes = new long[0];
    private int keys;

    /// The bytes of each index, by the flags of a stored dictionary.
    static int indexWidth(long flags) {
        if ((flags & ~WIDTH_LOGS) != OWN_KEYS) {
            throw unknownKind();
        }
        return 1 << (int) (flags & WIDTH_LOGS);
    }

    static JobException unknownKind() {
        return Unpacking.damaged("an unknown kind of LowCardinality dictionary");
    }

    void write(WireType type, Column column, int rows, ByteOutput out) {
        index(column, rows);
        int widthLog = keys <= 1 << Byte.SIZE ? 0 : keys <= 1 << Short.SIZE ? 1 : 2;
        Packing.word(VERSION, out);
        Packing.word(OWN_KEYS | widthLog, out);
        Packing.word(keys, out);
        Packing.blank(type, out);
        for (int key = FIRST_KEY; key < keys; key++) {
            Packing.values(type, column, keyRows[key], keyRows[key] + 1, out);
        }
        Packing.word(rows, out);
        Packing.integers(indexes, 0, rows, 1 << widthLog, out);
    }

    private void index(Column column, int rows) {
        if (indexes.length < rows) {
            indexes = new long[rows];
            keyRows = new int[FIRST_KEY + rows];
        }
        Arrays.fill(slots, 0);
        keys = FIRST_KEY;
        for (int row = 0; row < rows; row++) {
            if (column.isNull(row)) {
                indexes[row] = 0;
            } else {
                indexes[row] = column instanceof BytesColumn strings ? find(strings, row) : add(row);
            }
        }
    }

    private int find(BytesColumn strings, int row) {
        byte[] data = strings.data();
        int start = strings.starts()[row];
        int length = strings.ends()[row] - start;
        long head = head(data, start, length);
        long tail = length > Long.BYTES ? Words.getLong(data, start + length - Long.BYTES) : 0;
        int slot = (int) (((head * MIXER + tail + length) * MIXER) >>> (Long.SIZE - SLOT_BITS));
        if (slots[slot] != 0) {
            int known = strings.starts()[keyRows[slots[slot]]];
            if (strings.ends()[keyRows[slots[slot]]] - known == length
                    && (length <= Long.BYTES
                            ? head(data, known, length) == head
                            : Arrays.equals(data, known, known + length, data, start, start + length))) {
                return slots[slot];
            }
        }
        slots[slot] = add(row);
        return slots[slot];
    }

    /// Up to eight bytes of a string.
    private static long head(byte[] data, int start, int length) {
        long word = Words.getLong(data, start);
        return length >= Long.BYTES ? word : word & ~(-1L << (Byte.SIZE * length));
    }

    private int add(int row) {
        keyRows[keys] = row;
        return keys++;
    }
}
