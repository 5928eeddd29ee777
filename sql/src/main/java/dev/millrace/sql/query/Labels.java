package dev.millrace.sql.query;

import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Spellings;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.aggregate.Over;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.syntax.Quoting;
import dev.millrace.sql.syntax.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/// Names the columns of a result as ClickHouse does.
final class Labels {
    /// The functions that ClickHouse renames, by their names in lower case.
    private static final Map<String, String> RENAMED = Map.of(
            GroupingSets.GROUPING,
            GroupingSets.GROUPING,
            "trim",
            "trimBoth",
            "ltrim",
            "trimLeft",
            "rtrim",
            "trimRight",
            "timestampdiff",
            "dateDiff",
            "timestamp_diff",
            "dateDiff");

    private final Source source;
    private final Aliases aliases;
    private final Set<String> variables = new HashSet<>();
    private int subqueries;

    Labels(Source source, Aliases aliases) {
        this.source = source;
        this.aliases = aliases;
    }

    String of(Expr expr) {
        return switch (expr) {
            case Expr.Null _ -> "NULL";
            case Expr.Bool bool -> Boolean.toString(bool.value());
            case Expr.Whole whole ->
                Literals.integer(whole.value()).constant() instanceof Literals.Real real
                        ? real(real.value())
                        : whole.value().toString();
            case Expr.Real real -> real(real.value());
            case Expr.Text text -> Quoting.string(text.value());
            case Expr.Name name -> name(name);
            case Expr.Star star ->
                Sql.list(source.expand(star).stream().map(this::of).toList());
            case Expr.Call call -> call(call);
            case Expr.Cast cast ->
                "CAST(" + of(cast.value()) + ", " + Quoting.string(cast.type().toString()) + ")";
            case Expr.Lambda lambda -> lambda(lambda);
            case Expr.Aliased aliased -> aliased.alias();
            case Expr.Subquery _ -> "_subquery_" + ++subqueries;
        };
    }

    private static String real(double value) {
        var column = new DoubleColumn();
        column.reset(1);
        column.values()[0] = value;
        String text = Spellings.of(DataType.FLOAT64, column, 0);
        return text.matches("-?\\d+") ? text + "." : text;
    }

    private String name(Expr.Name name) {
        String written = String.join(".", name.parts());
        Source.Member member =
                variables.contains(written) || !aliases.of(written).isEmpty() ? null : source.find(name);
        return member == null ? written : of(member);
    }

    String of(Source.Member column) {
        return source.label(column, !aliases.of(column.name()).isEmpty());
    }

    private String lambda(Expr.Lambda lambda) {
        List<String> added = lambda.parameters().stream().filter(variables::add).toList();
        String body = of(lambda.body());
        added.forEach(variables::remove);
        return "lambda(tuple(" + Sql.list(lambda.parameters()) + "), " + body + ")";
    }

    private String list(List<Expr> exprs) {
        return Sql.list(exprs.stream().map(this::of).toList());
    }

    private String call(Expr.Call call) {
        boolean counts = call.function().equalsIgnoreCase("count") && !call.distinct();
        String arguments = list(call.arguments().stream()
                .filter(argument -> !(counts && argument instanceof Expr.Star))
                .toList());
        if (call.function().equals("array")) {
            return "[" + arguments + "]";
        }
        String name = call.function().equals("tuple")
                ? ""
                : RENAMED.getOrDefault(call.function().toLowerCase(Locale.ROOT), call.function());
        if (call.distinct()) {
            name = name.endsWith("If")
                    ? name.substring(0, name.length() - "If".length()) + "DistinctIf"
                    : name + "Distinct";
        }
        return name + (call.parameters().isEmpty() ? "" : "(" + list(call.parameters()) + ")") + "(" + arguments + ")"
                + (call.over() == null ? "" : " OVER " + window(call.over()));
    }

    private String window(Window window) {
        List<String> parts = new ArrayList<>();
        if (!window.partitionBy().isEmpty()) {
            parts.add("PARTITION BY " + list(window.partitionBy()));
        }
        if (!window.orderBy().isEmpty()) {
            parts.add("ORDER BY "
                    + Sql.list(window.orderBy().stream().map(this::order).toList()));
        }
        if (window.frame() != null) {
            parts.add(Over.spell(window.frame()));
        }
        if (window.base() != null && parts.isEmpty()) {
            return window.base();
        }
        return "(" + (window.base() == null ? "" : window.base() + " ") + String.join(" ", parts) + ")";
    }

    private String order(Query.Order order) {
        return of(order.key())
                + (order.descending() ? " DESC" : " ASC")
                + (order.nullsFirst() == null ? "" : order.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }
}
