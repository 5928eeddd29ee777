package dev.millrace.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What follows `OVER`.
///
/// @param base a window of the `WINDOW` clause that this one is or extends
public record Window(
        @Nullable String base,
        List<Expr> partitionBy,
        List<Query.Order> orderBy,
        @Nullable Frame frame) {
    /// @param rows `ROWS`, as opposed to `RANGE`
    public record Frame(boolean rows, Bound start, Bound end) {}

    /// @param offset from the current row, negative for `PRECEDING`
    public record Bound(long offset) {
        public static final Bound UNBOUNDED_PRECEDING = new Bound(Long.MIN_VALUE);
        public static final Bound CURRENT_ROW = new Bound(0);
        public static final Bound UNBOUNDED_FOLLOWING = new Bound(Long.MAX_VALUE);
    }
}
