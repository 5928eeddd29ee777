package dev.millrace.formats.parquet.read;

import dev.millrace.core.batch.Column;

/// Turns stored values into those of a column, and throws a [Flaw] for one that its type cannot hold. Has no state.
interface ValueReader {
    /// Stores `count` values, starting with value `from`, in the rows from `at` on.
    void read(Values values, int from, int count, Column column, int at);
}
