package dev.millrace.sql.function.aggregate;

import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Window;
import java.util.List;

/// A window in DuckDB's SQL.
///
/// @param order the items of its `ORDER BY`
public record Over(List<Value> partition, List<String> order, Window.Frame frame) {
    public static final Window.Frame DEFAULT_FRAME =
            new Window.Frame(false, Window.Bound.UNBOUNDED_PRECEDING, Window.Bound.CURRENT_ROW);

    /// The `OVER` clause for a function that ignores the frame.
    public String unframed() {
        return " OVER (" + keys() + ")";
    }

    String framed() {
        return " OVER (" + keys() + " " + spell(frame) + ")";
    }

    public static String spell(Window.Frame frame) {
        return (frame.rows() ? "ROWS" : "RANGE") + " BETWEEN " + spell(frame.start()) + " AND " + spell(frame.end());
    }

    private String keys() {
        return (partition.isEmpty() ? "" : "PARTITION BY " + Sql.list(partition))
                + (order.isEmpty() ? "" : " ORDER BY " + Sql.list(order));
    }

    /// Whether a bound lies a given distance from the current row.
    public static boolean isOffset(Window.Bound bound) {
        return !List.of(Window.Bound.UNBOUNDED_PRECEDING, Window.Bound.CURRENT_ROW, Window.Bound.UNBOUNDED_FOLLOWING)
                .contains(bound);
    }

    private static String spell(Window.Bound bound) {
        if (bound.offset() == 0) {
            return "CURRENT ROW";
        }
        return (isOffset(bound) ? Long.toString(Math.abs(bound.offset())) : "UNBOUNDED")
                + (bound.offset() < 0 ? " PRECEDING" : " FOLLOWING");
    }
}
