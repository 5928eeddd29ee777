package dev.millrace.formats.csv.read;

import java.util.Arrays;

/// Where the fields of some records are, record after record. A span leaves out the quotes around its field.
final class Cells {
    /// The start and end of a field that its record lacks. No real field starts here.
    static final int MISSING = 0;

    int[] starts = new int[0];
    int[] ends = new int[0];
    int count;

    /// The cells whose text holds escapes, by index.
    int[] escaped = new int[0];

    int escapedCount;

    void clear() {
        count = 0;
        escapedCount = 0;
    }

    void reserve(int more) {
        if (starts.length - count < more) {
            int capacity = Math.max(count + more, starts.length + starts.length / 2);
            starts = Arrays.copyOf(starts, capacity);
            ends = Arrays.copyOf(ends, capacity);
        }
    }

    void add(int start, int end) {
        reserve(1);
        starts[count] = start;
        ends[count++] = end;
    }

    /// Leaves one field of every record as it is written.
    void unmarkEscaped(int field, int width) {
        int kept = 0;
        for (int i = 0; i < escapedCount; i++) {
            escaped[kept] = escaped[i];
            kept += escaped[i] % width == field ? 0 : 1;
        }
        escapedCount = kept;
    }

    /// Marks must come in order; a repeat is ignored.
    void markEscaped(int cell) {
        if (escapedCount > 0 && escaped[escapedCount - 1] == cell) {
            return;
        }
        if (escapedCount == escaped.length) {
            escaped = Arrays.copyOf(escaped, 2 * escapedCount + 16);
        }
        escaped[escapedCount++] = cell;
    }
}
