package dev.millrace.formats.clickhouse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// How a binary format arranges its values: an optional header, and then units, which are blocks or rows.
interface Grammar {
    /// Returns the columns of a file, and leaves the position at its first unit.
    List<WireColumn> header(Unpacking in);

    /// Steps over one unit, and returns the number of its rows.
    ///
    /// @param into for each column, what collects its values, or null to skip them
    /// @param firstRow where the unit's rows go
    int unit(Unpacking in, List<WireColumn> columns, @Nullable Loading[] into, int firstRow);
}
