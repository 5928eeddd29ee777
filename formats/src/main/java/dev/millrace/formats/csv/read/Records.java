package dev.millrace.formats.csv.read;

import java.util.ArrayList;
import java.util.List;

/// A run of consecutive records in a buffer, as far as it has been indexed.
final class Records {
    /// The start of a record, or of lines that hold none.
    ///
    /// @param cells and `lines` count what comes before it in the run
    record Mark(int position, int cells, int lines) {}

    /// A malformed record that was passed over. It has no cells.
    record Gap(Mark start, int end) {}

    final Cells cells = new Cells();

    /// Places from which a record can be found again: one for each window, and one after each gap.
    final List<Mark> marks = new ArrayList<>();

    final List<Gap> gaps = new ArrayList<>();

    /// Where the run begins.
    int start;

    /// Where the first record that is not part of it begins.
    int end;

    int lines;

    /// Whether that next record is faulty, rather than incomplete or not reached.
    boolean faulty;

    void reset(int position) {
        cells.clear();
        marks.clear();
        gaps.clear();
        start = position;
        end = position;
        lines = 0;
        faulty = false;
    }

    void markEnd() {
        marks.add(new Mark(end, cells.count, lines));
    }

    /// The mark of this index, or the end of the run.
    Mark mark(int index) {
        return index < marks.size() ? marks.get(index) : new Mark(end, cells.count, lines);
    }

    /// The index of the last mark that is not after a cell.
    int markBefore(int cell) {
        int low = 0;
        for (int high = marks.size(); high - low > 1; ) {
            int middle = (low + high) >>> 1;
            if (marks.get(middle).cells <= cell) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
