package dev.millrace.sql.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Something that gives rows.
public sealed interface Query {
    Position at();

    /// One `SELECT`. Its `SETTINGS` belong to the statement.
    ///
    /// @param conditions those of `PREWHERE` and `WHERE`
    record Select(
            List<With> with,
            boolean distinct,
            List<Expr> items,
            @Nullable From from,
            List<Expr> conditions,
            List<Expr> groupBy,
            Grouping grouping,
            @Nullable Expr having,
            Map<String, Window> windows,
            @Nullable Expr qualify,
            List<Order> orderBy,
            @Nullable LimitBy limitBy,
            Limit limit,
            Position at)
            implements Query {
        /// `SELECT items FROM from WHERE conditions ORDER BY keys`.
        public static Select of(
                List<Expr> items, @Nullable From from, List<Expr> conditions, List<Expr> keys, Position at) {
            List<Order> order =
                    keys.stream().map(key -> new Order(key, false, null)).toList();
            return new Select(
                    List.of(),
                    false,
                    items,
                    from,
                    conditions,
                    List.of(),
                    Grouping.KEYS,
                    null,
                    Map.of(),
                    null,
                    order,
                    null,
                    Limit.NONE,
                    at);
        }
    }

    /// `UNION ALL`, `UNION DISTINCT`, `INTERSECT` or `EXCEPT`. The `WITH` of the first query reaches the later ones.
    record Combined(Query left, Operator operator, boolean distinct, Query right, Position at) implements Query {}

    /// The rows of `INSERT ... VALUES`.
    record Values(List<List<Expr>> rows, Position at) implements Query {}

    /// What the items of `GROUP BY` mean.
    enum Grouping {
        KEYS,
        /// There is none, and the keys are all that is selected without an aggregate function.
        ALL,
        ROLLUP,
        CUBE,
        /// Each is a set of keys: a tuple of any number of them, or one.
        SETS
    }

    /// How two queries are combined.
    enum Operator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    /// One entry of `WITH`.
    sealed interface With {
        /// `name AS (query)`.
        record Table(String name, Query query) implements With {}

        /// `expression AS name`.
        record Value(Expr.Aliased value) implements With {}
    }

    /// One key of `ORDER BY`. `ORDER BY ALL` has a star as its only key.
    ///
    /// @param nullsFirst null where the query does not say
    record Order(Expr key, boolean descending, @Nullable Boolean nullsFirst) {}

    /// @param count null for all rows
    record Limit(@Nullable Long count, long offset) {
        public static final Limit NONE = new Limit(null, 0);
    }

    /// `LIMIT n BY keys`.
    record LimitBy(Limit limit, List<Expr> keys) {}
}
