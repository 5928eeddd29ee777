package dev.millrace.formats.pretty;

import java.util.List;

/// Lays out rows of visible text, one block of them after another.
interface Drawing {
    /// @param firstNumber that of the block's first row, from 1
    void draw(List<List<String>> rows, long firstNumber, StringBuilder out);

    /// Ends what has been drawn, if anything has.
    default void finish(StringBuilder out) {}
}
