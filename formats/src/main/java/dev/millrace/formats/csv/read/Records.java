package dev.millrace.formats.csv.read;

/// A run of consecutive records in a buffer, as far as it has been indexed.
final class Records {
    final Cells cells = new Cells();

    /// Where the run begins.
    int start;

    /// Where the first record that is not part of it begins.
    int end;

    int lines;

    /// Whether that next record is faulty, rather than incomplete or not reached.
    boolean faulty;

    void reset(int position) {
        cells.clear();
        start = position;
        end = position;
        lines = 0;
        faulty = false;
    }
}
