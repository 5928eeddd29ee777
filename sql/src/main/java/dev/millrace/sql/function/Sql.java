package dev.millrace.sql.function;

import dev.millrace.sql.duck.DuckText;
import dev.millrace.sql.duck.DuckTypes;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Spells pieces of DuckDB's SQL.
public final class Sql {
    private Sql() {}

    /// Puts the arguments, which are [Value]s or SQL, in the places of `$1` to `$9`. The template must hold no text of
    /// a user's.
    public static String fill(String template, Object... arguments) {
        var out = new StringBuilder();
        int done = 0;
        for (int at = template.indexOf('$');
                at >= 0 && at + 1 < template.length();
                at = template.indexOf('$', at + 1)) {
            int index = template.charAt(at + 1) - '1';
            if (index >= 0 && index < 9) {
                out.append(template, done, at).append(arguments[index]);
                done = at + 2;
            }
        }
        return out.append(template, done, template.length()).toString();
    }

    /// Joins [Value]s or SQL with commas.
    public static String list(Collection<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    public static String string(String text) {
        return DuckText.literal(text);
    }

    /// Fails the query when a row reaches it.
    public static String failure(String message) {
        return "error(" + string(message) + ")";
    }

    /// Whether the SQL has a [#failure] or calls a [Routine].
    public static boolean mayFail(String sql) {
        return sql.contains("error(") || sql.contains(Routine.PREFIX);
    }

    /// A condition that DuckDB leaves above the filters of a subquery. It moves any other below them, as it does not
    /// know that a [Routine] may fail.
    ///
    /// @param from the rows that it tests
    public static String pinned(String test, String from) {
        return from.contains(" WHERE ") && (test + from).contains(Routine.PREFIX)
                ? "coalesce(coalesce(" + test + ", false), " + failure("unreachable") + ")"
                : test;
    }

    /// DuckDB's own cast, which rounds fractions and fails on overflow.
    public static String cast(Object value, SqlType type) {
        return "CAST(" + value + " AS " + type(type) + ")";
    }

    /// The type in which DuckDB holds the values.
    public static String type(SqlType type) {
        return switch (type.bare()) {
            case SqlType.Array(SqlType item) -> type(item) + "[]";
            case SqlType.Tuple(List<SqlType> items) ->
                IntStream.range(0, items.size())
                        .mapToObj(i -> "f" + (i + 1) + " " + type(items.get(i)))
                        .collect(Collectors.joining(", ", "STRUCT(", ")"));
            default -> DuckTypes.name(Types.data(type));
        };
    }

    /// The greatest multiple of a step that is not above an integer.
    public static String floorTo(String integer, long step) {
        return step == 1 ? integer : fill("($1 - ($1 % $2 + $2) % $2)", enclosed(integer), step);
    }

    public static String floorDiv(String integer, long divisor) {
        return "(" + floorTo(integer, divisor) + " // " + divisor + ")";
    }

    /// A column of a scan, which gives arrays and tuples as JSON.
    public static String scanned(String column, SqlType type) {
        return type.isComposite() ? column + "::JSON::" + type(type) : column;
    }

    /// In parentheses, unless it is one name, string or call.
    public static String enclosed(String sql) {
        int depth = 0;
        boolean quoted = false;
        for (int i = 0; i < sql.length(); i++) {
            char c = sql.charAt(i);
            quoted ^= c == '\'';
            if (quoted || c == '\'') {
                continue;
            }
            if (c == '(' || c == '[') {
                depth++;
            } else if (c == ')' || c == ']') {
                depth--;
            } else if (depth == 0 && !Character.isLetterOrDigit(c) && c != '_' && c != '.') {
                return "(" + sql + ")";
            }
        }
        return sql;
    }
}
