package dev.millrace.embulk.filter;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.ColumnCast;

/// Converts a column exactly, between any types.
///
/// @param name of the column, for messages
record Retyping(String name, DataType from, DataType to) implements Change {
    @Override
    public Step start(JobContext context, Cast.Failures refusals) {
        var cast = new ColumnCast(name, to.toString(), Cast.from(from).to(to), null);
        return (column, rows) -> cast.apply(column, rows, refusals);
    }
}
