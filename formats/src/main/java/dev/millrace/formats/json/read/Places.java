package dev.millrace.formats.json.read;

import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.reject.RawRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Where the records of a run are, both its rows and the bad ones that were passed over.
final class Places {
    private static final int INTS_PER_ROW = 3;
    private static final byte[] NO_HEADER = new byte[0];

    /// The text of one record.
    ///
    /// @param lines the line feeds before it in the run
    record Place(int start, int end, int lines) {}

    /// A record that is no row.
    ///
    /// @param rowsBefore in the run
    record Gap(int rowsBefore, Place place, Flaw flaw) {}

    final List<Gap> gaps = new ArrayList<>();

    private int[] rows = new int[0];
    private String object = "";
    private long offsetOfBuffer;
    private long firstLine;

    void note(int row, int start, int end, int lines) {
        int index = INTS_PER_ROW * row;
        if (index == rows.length) {
            rows = Arrays.copyOf(rows, 2 * index + 16 * INTS_PER_ROW);
        }
        rows[index] = start;
        rows[index + 1] = end;
        rows[index + 2] = lines;
    }

    Place ofRow(int row) {
        int index = INTS_PER_ROW * row;
        return new Place(rows[index], rows[index + 1], rows[index + 2]);
    }

    /// Says where the confirmed run stands.
    ///
    /// @param shift turns a position in the buffer into an offset in the object
    void settle(String name, long shift, long line) {
        object = name;
        offsetOfBuffer = shift;
        firstLine = line;
    }

    RawRow raw(Place place, byte[] data) {
        byte[] bytes = Arrays.copyOfRange(data, place.start, place.end);
        return new RawRow(object, offsetOfBuffer + place.start, firstLine + place.lines, bytes, NO_HEADER);
    }

    BadRecordException explain(Flaw flaw, Place place, byte[] data) {
        return flaw.in(object, data, place.start, firstLine + place.lines);
    }
}
