package dev.millrace.formats.pretty;

import dev.millrace.formats.print.ValueStyle;
import java.io.Serializable;

/// How rows are shown.
///
/// @param maxRows later rows are only counted
/// @param limitName how the user would raise that limit
public record Display(Shape shape, int maxRows, String limitName, boolean rowNumbers, ValueStyle.Numbers numbers)
        implements Serializable {
    /// The arrangement of the values.
    public enum Shape {
        /// A table with a rule between its rows.
        GRID,
        /// A table with the names in its upper border.
        COMPACT,
        /// One line for each value.
        VERTICAL
    }
}
