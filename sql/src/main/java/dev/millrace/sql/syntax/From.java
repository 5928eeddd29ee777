package dev.millrace.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What follows `FROM`.
public sealed interface From {
    Position at();

    /// A table of the catalog or of `WITH`.
    record Table(TableId name, @Nullable String alias, Position at) implements From {}

    /// A table function, such as `s3(...)`.
    record Function(Expr.Call call, @Nullable String alias, Position at) implements From {}

    /// A query in parentheses.
    record Derived(Query query, @Nullable String alias, Position at) implements From {}

    /// A join. A comma is a `CROSS` one.
    ///
    /// @param using the names in `USING`
    record Join(
            From left,
            Kind kind,
            Strictness strictness,
            From right,
            @Nullable Expr on,
            List<String> using,
            Position at) implements From {}

    /// `[LEFT] ARRAY JOIN arrays`.
    record ArrayJoin(From rows, boolean left, List<Expr> arrays, Position at) implements From {}

    /// Which side's unmatched rows are kept.
    enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        CROSS
    }

    /// How many matches a row may have.
    enum Strictness {
        ALL,
        ANY,
        SEMI,
        ANTI,
        ASOF
    }
}
