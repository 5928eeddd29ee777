package dev.millrace.sql.syntax;

import dev.millrace.core.error.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads queries and their clauses, and collects the `SETTINGS` of a statement wherever they stand.
final class QueryParser {
    private final Tokens tokens;
    private final ExpressionParser expressions;
    private final List<Setting> settings = new ArrayList<>();

    QueryParser(Tokens tokens) {
        this.tokens = tokens;
        this.expressions = new ExpressionParser(tokens, this);
    }

    ExpressionParser expressions() {
        return expressions;
    }

    List<Setting> settings() {
        return List.copyOf(settings);
    }

    /// Whether a query starts so many tokens ahead.
    boolean startsAt(int ahead) {
        int index = ahead;
        while (tokens.peek(index).is("(")) {
            index++;
        }
        boolean keyword = tokens.peek(index).is("SELECT") || tokens.peek(index).is("WITH");
        return keyword && (index == ahead || isCombined(ahead));
    }

    /// Tells `(SELECT 1) UNION ...` from an expression that starts with a subquery.
    private boolean isCombined(int open) {
        int index = open;
        for (int depth = 0; index == open || (depth > 0 && tokens.peek(index).kind() != Token.Kind.END); index++) {
            depth += tokens.peek(index).is("(") ? 1 : tokens.peek(index).is(")") ? -1 : 0;
        }
        Token after = tokens.peek(index);
        return after.is(")")
                || after.is(";")
                || after.kind() == Token.Kind.END
                || Stream.of("UNION", "INTERSECT", "EXCEPT", "FORMAT", "SETTINGS")
                        .anyMatch(after::is);
    }

    Query query() {
        return tokens.nested(() -> combination(
                () -> combination(this::term, Query.Operator.INTERSECT), Query.Operator.UNION, Query.Operator.EXCEPT));
    }

    private Query combination(Supplier<Query> operand, Query.Operator... operators) {
        Query left = operand.get();
        while (Stream.of(operators).anyMatch(operator -> tokens.sees(operator.name()))) {
            Position at = tokens.at();
            Query.Operator operator = tokens.accept(Query.Operator.class).orElseThrow();
            boolean distinct = tokens.accept("DISTINCT");
            if (!distinct && !tokens.accept("ALL") && operator == Query.Operator.UNION) {
                throw tokens.expected("ALL or DISTINCT after UNION");
            }
            left = new Query.Combined(left, operator, distinct, operand.get(), at);
        }
        return left;
    }

    private Query term() {
        return tokens.sees("(") ? tokens.inParentheses(this::query) : select();
    }

    private Query select() {
        Position at = tokens.at();
        tokens.refuse("WITH RECURSIVE");
        List<Query.With> with = tokens.accept("WITH") ? tokens.list(this::with) : List.of();
        tokens.require("SELECT");
        List<Expr> distinctOn =
                tokens.accept("DISTINCT", "ON") ? tokens.list("(", expressions::aliased, ")") : List.of();
        boolean distinct = tokens.accept("DISTINCT");
        List<Expr> items = items();
        From from = tokens.accept("FROM") ? new FromParser(tokens, this).from() : null;
        List<Expr> conditions = Stream.of("PREWHERE", "WHERE")
                .map(this::condition)
                .flatMap(Optional::stream)
                .toList();
        List<Expr> groupBy = new ArrayList<>();
        Query.Grouping grouping = tokens.accept("GROUP", "BY") ? grouping(groupBy) : Query.Grouping.KEYS;
        tokens.refuse("WITH ROLLUP", "WITH CUBE", "WITH TOTALS");
        Expr having = condition("HAVING").orElse(null);
        Map<String, Window> windows = tokens.accept("WINDOW") ? windows() : Map.of();
        Expr qualify = condition("QUALIFY").orElse(null);
        List<Query.Order> orderBy = orderBy();
        Query.Limit limit = limit();
        Query.LimitBy limitBy = distinctOn.isEmpty() ? null : new Query.LimitBy(new Query.Limit(1L, 0), distinctOn);
        if (limitBy == null && limit.count() != null && tokens.accept("BY")) {
            limitBy = new Query.LimitBy(limit, tokens.list(expressions::aliased));
            limit = limit();
        }
        settingsClause();
        return new Query.Select(
                with,
                distinct,
                items,
                from,
                conditions,
                List.copyOf(groupBy),
                grouping,
                having,
                windows,
                qualify,
                orderBy,
                limitBy,
                limit,
                at);
    }

    private Query.With with() {
        if (tokens.peek().isName() && tokens.peek(1).is("AS") && tokens.peek(2).is("(")) {
            String name = tokens.next().text();
            tokens.next();
            return new Query.With.Table(name, tokens.inParentheses(this::query));
        }
        if (expressions.aliased() instanceof Expr.Aliased value) {
            return new Query.With.Value(value);
        }
        throw tokens.expected("AS");
    }

    List<Expr> items() {
        List<Expr> items = new ArrayList<>();
        do {
            items.add(expressions.item());
        } while (tokens.accept(",") && !tokens.sees("FROM"));
        return List.copyOf(items);
    }

    private Optional<Expr> condition(String keyword) {
        return tokens.accept(keyword) ? Optional.of(expressions.aliased()) : Optional.empty();
    }

    /// Adds the clause's items to `keys`.
    private Query.Grouping grouping(List<Expr> keys) {
        if (tokens.accept("ALL")) {
            return Query.Grouping.ALL;
        }
        if (tokens.accept("GROUPING", "SETS")) {
            keys.addAll(tokens.list("(", this::groupingSet, ")"));
            return Query.Grouping.SETS;
        }
        for (Query.Grouping kind : List.of(Query.Grouping.ROLLUP, Query.Grouping.CUBE)) {
            if (tokens.peek(1).is("(") && tokens.accept(kind.name())) {
                keys.addAll(tokens.list("(", expressions::aliased, ")"));
                return kind;
            }
        }
        keys.addAll(tokens.list(expressions::aliased));
        return tokens.accept("WITH", "ROLLUP")
                ? Query.Grouping.ROLLUP
                : tokens.accept("WITH", "CUBE") ? Query.Grouping.CUBE : Query.Grouping.KEYS;
    }

    private Expr groupingSet() {
        Position at = tokens.at();
        return tokens.sees("(")
                ? new Expr.Call("tuple", tokens.list("(", expressions::aliased, ")"), at)
                : expressions.aliased();
    }

    private List<Query.Order> orderBy() {
        return tokens.accept("ORDER", "BY") ? tokens.list(this::order) : List.of();
    }

    private Query.Order order() {
        Position at = tokens.at();
        Expr key = tokens.accept("ALL") ? new Expr.Star(List.of(), List.of(), at) : expressions.aliased();
        boolean descending = !tokens.accept("ASC")
                && !tokens.accept("ASCENDING")
                && (tokens.accept("DESC") || tokens.accept("DESCENDING"));
        Boolean nullsFirst =
                tokens.accept("NULLS", "FIRST") ? Boolean.TRUE : tokens.accept("NULLS", "LAST") ? Boolean.FALSE : null;
        tokens.refuse("COLLATE", "WITH FILL");
        return new Query.Order(key, descending, nullsFirst);
    }

    private Query.Limit limit() {
        Long count = tokens.accept("LIMIT") ? tokens.count("a number of rows") : null;
        long offset = 0;
        if (count != null && tokens.accept(",")) {
            offset = count;
            count = tokens.count("a number of rows");
        } else if (tokens.accept("OFFSET")) {
            offset = tokens.count("a number of rows");
        }
        tokens.refuse("WITH TIES", "FETCH");
        return new Query.Limit(count, offset);
    }

    private Map<String, Window> windows() {
        Map<String, Window> windows = new HashMap<>();
        do {
            Position at = tokens.at();
            String name = tokens.name("the name of a window");
            tokens.require("AS");
            if (windows.put(name, window()) != null) {
                throw at.error("two windows are named " + Messages.quote(name));
            }
        } while (tokens.accept(","));
        return Map.copyOf(windows);
    }

    Window window() {
        if (!tokens.accept("(")) {
            return new Window(tokens.name("a window"), List.of(), List.of(), null);
        }
        boolean extendsOne = tokens.peek().isName()
                && Stream.of("PARTITION", "ORDER", "ROWS", "RANGE", "GROUPS").noneMatch(tokens::sees);
        String base = extendsOne ? tokens.next().text() : null;
        List<Expr> partitionBy = tokens.accept("PARTITION", "BY") ? tokens.list(expressions::aliased) : List.of();
        var window = new Window(base, partitionBy, orderBy(), frame());
        tokens.require(")");
        return window;
    }

    private Window.@Nullable Frame frame() {
        tokens.refuse("GROUPS");
        boolean rows = tokens.accept("ROWS");
        if (!rows && !tokens.accept("RANGE")) {
            return null;
        }
        if (!tokens.accept("BETWEEN")) {
            return new Window.Frame(rows, bound(), Window.Bound.CURRENT_ROW);
        }
        Window.Bound start = bound();
        tokens.require("AND");
        return new Window.Frame(rows, start, bound());
    }

    private Window.Bound bound() {
        if (tokens.accept("CURRENT", "ROW")) {
            return Window.Bound.CURRENT_ROW;
        }
        boolean unbounded = tokens.accept("UNBOUNDED");
        long offset = unbounded ? 0 : tokens.count("a number, UNBOUNDED or CURRENT ROW");
        if (tokens.accept("PRECEDING")) {
            return unbounded ? Window.Bound.UNBOUNDED_PRECEDING : new Window.Bound(-offset);
        }
        tokens.require("FOLLOWING");
        return unbounded ? Window.Bound.UNBOUNDED_FOLLOWING : new Window.Bound(offset);
    }

    void settingsClause() {
        if (tokens.accept("SETTINGS")) {
            settings.addAll(assignments());
        }
    }

    List<Setting> assignments() {
        return tokens.list(() -> {
            Position at = tokens.at();
            String name = tokens.name("the name of a setting");
            tokens.require("=");
            String value = switch (expressions.concatenation()) {
                case Expr.Text text -> text.value();
                case Expr.Whole whole -> whole.value().toString();
                case Expr.Real real -> real.text();
                case Expr.Bool bool -> bool.value() ? "1" : "0";
                case Expr other -> throw other.at().error("a setting's value is a number or a string in single quotes");
            };
            return new Setting(name, value, at);
        });
    }
}
