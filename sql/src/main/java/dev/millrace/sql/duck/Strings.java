package dev.millrace.sql.duck;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;

/// Moves text and bytes to and from DuckDB's strings, for one thread. Each of those is two words:
///
/// ```
/// up to 12 bytes:  length | the bytes, then zeros
///         longer:  length | the first 4 bytes | address of all
/// ```
final class Strings {
    private static final int MAX_INLINE = 12;

    /// For each length of an inline string, which bits of its first 4 and its last 8 bytes count.
    private static final long[] HEAD_MASKS = new long[MAX_INLINE + 1];

    private static final long[] TAIL_MASKS = new long[MAX_INLINE + 1];

    static {
        for (int length = 0; length <= MAX_INLINE; length++) {
            HEAD_MASKS[length] = lowBytes(Math.min(length, Integer.BYTES));
            TAIL_MASKS[length] = lowBytes(Math.max(length - Integer.BYTES, 0));
        }
    }

    private final long[] words = new long[2 * Api.CHUNK_ROWS];
    private final int[] longRows = new int[Api.CHUNK_ROWS];
    private final ByteOutput gathered = new ByteOutput();

    private static long lowBytes(int count) {
        return count == Long.BYTES ? -1 : (1L << (count * Byte.SIZE)) - 1;
    }

    /// Fills the vector, whose values are at `data`, with the `count` rows from `from` on.
    void write(BytesColumn column, int from, int count, long vector, long data) {
        if (column.hasNulls()) {
            emptyNulls(column, from, count);
        }
        int longCount = inline(column.data(), column.starts(), column.ends(), from, count);
        if (longCount > 0) {
            gather(column.data(), column.starts(), from, longCount);
            // As one string in the vector's own heap, the bytes live exactly as long as DuckDB needs them.
            try (var scratch = new Scratch()) {
                long copy = scratch.bytes(gathered.array(), gathered.size());
                Api.UNSAFE_VECTOR_ASSIGN_STRING_ELEMENT_LEN.call(vector, 0, copy, gathered.size());
            }
            point(Memory.word(data + Long.BYTES), longCount);
        }
        Memory.write(words, 0, JAVA_LONG, data, 2 * count);
    }

    /// A null's span is undefined, and may lie outside the data.
    private static void emptyNulls(BytesColumn column, int from, int count) {
        int[] starts = column.starts();
        int[] ends = column.ends();
        for (int row = from; row < from + count; row++) {
            int kept = column.isNull(row) ? 0 : -1;
            starts[row] &= kept;
            ends[row] &= kept;
        }
    }

    /// Makes the words of all rows but the addresses of the long ones, and returns how many those are.
    private int inline(byte[] data, int[] starts, int[] ends, int from, int count) {
        int longCount = 0;
        for (int i = 0; i < count; i++) {
            int start = starts[from + i];
            int length = ends[from + i] - start;
            int kept = Math.min(length, MAX_INLINE);
            words[2 * i] = length | (Words.getLong(data, start) & HEAD_MASKS[kept]) << Integer.SIZE;
            words[2 * i + 1] = Words.getLong(data, start + Integer.BYTES) & TAIL_MASKS[kept];
            longRows[longCount] = i;
            longCount += (MAX_INLINE - length) >>> (Integer.SIZE - 1);
        }
        return longCount;
    }

    private void gather(byte[] data, int[] starts, int from, int longCount) {
        gathered.clear();
        for (int i = 0; i < longCount; i++) {
            int row = longRows[i];
            gathered.write(data, starts[from + row], (int) words[2 * row]);
        }
    }

    private void point(long first, int longCount) {
        long address = first;
        for (int i = 0; i < longCount; i++) {
            int row = longRows[i];
            words[2 * row + 1] = address;
            address += (int) words[2 * row];
        }
    }

    /// Copies `count` strings into the column from row `at` on, and their bytes to the end of `out`. The column's
    /// nulls must be set already.
    void read(long data, int count, BytesColumn column, int at, ByteOutput out) {
        Memory.read(data, JAVA_LONG, words, 0, 2 * count);
        unpack(column, at, count, out);
        column.setData(out.array());
    }

    private void unpack(BytesColumn column, int at, int count, ByteOutput out) {
        int[] starts = column.starts();
        int[] ends = column.ends();
        for (int i = 0; i < count; i++) {
            long head = words[2 * i];
            int length = column.isNull(at + i) ? 0 : (int) head;
            byte[] bytes = out.reserve(length);
            int start = out.size();
            if (length <= MAX_INLINE) {
                Words.putInt(bytes, start, (int) (head >>> Integer.SIZE));
                Words.putLong(bytes, start + Integer.BYTES, words[2 * i + 1]);
            } else {
                Memory.read(words[2 * i + 1], JAVA_BYTE, bytes, start, length);
            }
            starts[at + i] = start;
            ends[at + i] = start + length;
            out.setSize(start + length);
        }
    }
}
