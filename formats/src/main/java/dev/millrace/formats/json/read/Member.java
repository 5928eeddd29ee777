package dev.millrace.formats.json.read;

import java.util.Arrays;

/// One key of the objects, with the spans of its values in a run of records. Nulls are not listed.
final class Member {
    /// What becomes of the values.
    enum Use {
        /// They are only passed over.
        NONE,
        /// A parser of numbers or times takes them, in quotes or not.
        PARSED,
        TEXT,
        BASE64,
        /// Their text is kept, with a string's quotes and escapes.
        JSON
    }

    final String name;

    /// Its index in the schema, or -1.
    final int column;

    final Use use;
    final boolean takesNull;

    /// 1 if every object must have the key, else 0.
    final int required;

    final Lead afterComma = new Lead(this, null);
    final Lead afterBrace = new Lead(this, afterComma);

    /// The serial number of the last record that had the key.
    long seenIn = -1;

    int count;
    int[] starts = new int[0];
    int[] ends = new int[0];
    int[] rows = new int[0];

    /// The values whose text must be respelled, by index.
    int[] respelled = new int[0];

    int respelledCount;

    Member(String name, int column, Use use, boolean takesNull, boolean required) {
        this.name = name;
        this.column = column;
        this.use = use;
        this.takesNull = takesNull;
        this.required = required ? 1 : 0;
    }

    static Member unknown(String name) {
        return new Member(name, -1, Use.NONE, true, false);
    }

    void add(int row, int start, int end) {
        int index = count;
        if (index == starts.length) {
            grow();
        }
        starts[index] = start;
        ends[index] = end;
        rows[index] = row;
        count = index + 1;
    }

    private void grow() {
        int capacity = 2 * count + 16;
        starts = Arrays.copyOf(starts, capacity);
        ends = Arrays.copyOf(ends, capacity);
        rows = Arrays.copyOf(rows, capacity);
        respelled = Arrays.copyOf(respelled, capacity);
    }

    void respellLast() {
        respelled[respelledCount++] = count - 1;
    }

    void clear() {
        count = 0;
        respelledCount = 0;
    }

    /// Forgets the value of the last row, which turned out incomplete.
    void drop(int row) {
        if (count > 0 && rows[count - 1] == row) {
            count--;
            respelledCount -= respelledCount > 0 && respelled[respelledCount - 1] == count ? 1 : 0;
        }
    }
}
