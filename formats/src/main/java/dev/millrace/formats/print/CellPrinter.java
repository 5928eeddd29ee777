package dev.millrace.formats.print;

import dev.millrace.core.batch.Column;

/// Prints the values of one column, for one thread. A value that it cannot print is a `BadValue`.
///
/// Each implementation has its own loop over the cells, so that no cell costs a virtual call.
public interface CellPrinter {
    /// Starts a batch, and returns a length that none of its values exceeds in print.
    long prepare(Column column, int rows);

    /// Prints some values of the column that was last prepared.
    void print(Column column, Cells cells);
}
