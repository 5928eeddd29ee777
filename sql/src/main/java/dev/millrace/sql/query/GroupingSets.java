package dev.millrace.sql.query;

import static java.util.Objects.requireNonNull;

import dev.millrace.sql.function.Context;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Signs;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.type.SqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The ways in which one `GROUP BY` groups the rows.
///
/// @param keys those of all the sets, each once
/// @param sets empty if the rows are grouped by all the keys and no otherwise
/// @param totalsNothing whether a set without keys gives its row even where there are no rows
record GroupingSets(List<Term> keys, List<List<Term>> sets, boolean totalsNothing) {
    /// The function that tells which keys a row's set lacks.
    static final String GROUPING = "grouping";

    private static final int MAX_CUBE_KEYS = 12;

    static GroupingSets plain(List<Term> keys) {
        return new GroupingSets(keys, List.of(), true);
    }

    /// @param written the keys in each item of the clause
    static GroupingSets of(Query.Grouping kind, List<List<Term>> written, Position at) {
        List<Term> keys = written.stream().flatMap(List::stream).distinct().toList();
        if (kind == Query.Grouping.KEYS || kind == Query.Grouping.ALL) {
            return plain(keys);
        }
        if (keys.stream().anyMatch(key -> key.parts().stream().noneMatch(Term::variesByRow))) {
            throw at.error("a constant is not supported as a key of ROLLUP, CUBE or GROUPING SETS");
        }
        if (kind == Query.Grouping.CUBE && keys.size() > MAX_CUBE_KEYS) {
            throw at.error("CUBE takes at most " + MAX_CUBE_KEYS + " keys");
        }
        List<List<Term>> sets = switch (kind) {
            case ROLLUP ->
                IntStream.rangeClosed(0, keys.size())
                        .mapToObj(dropped -> keys.subList(0, keys.size() - dropped))
                        .toList();
            case CUBE ->
                IntStream.range(0, 1 << keys.size())
                        .mapToObj(dropped -> keys.stream()
                                .filter(key -> (dropped >> keys.indexOf(key) & 1) == 0)
                                .toList())
                        .toList();
            default -> written;
        };
        return new GroupingSets(keys, sets, kind == Query.Grouping.SETS);
    }

    /// Whether a group may have no rows.
    boolean mayBeEmpty() {
        return keys.isEmpty() || sets.contains(List.of());
    }

    /// What follows the rows in SQL.
    ///
    /// @param columns the value of each key, which is a plain column if there are sets
    String clause(Map<Term, Value> columns, Context context) {
        if (keys.isEmpty()) {
            return "";
        }
        Map<Term, String> spelled = new HashMap<>();
        for (Term key : keys) {
            Value value = requireNonNull(columns.get(key));
            Stream<Object> own = Stream.of(sets.isEmpty() ? keys.indexOf(key) + 1 : value);
            spelled.put(
                    key,
                    Sql.list(Stream.concat(own, Signs.of(context, List.of(value)).stream())
                            .toList()));
        }
        Function<List<Term>, String> list =
                set -> Sql.list(set.stream().map(spelled::get).toList());
        if (sets.isEmpty()) {
            return " GROUP BY " + list.apply(keys);
        }
        return " GROUP BY GROUPING SETS ("
                + Sql.list(sets.stream().map(set -> "(" + list.apply(set) + ")").toList()) + ")"
                + (totalsNothing ? "" : " HAVING count(*) > 0");
    }

    /// A key as the groups have it. Where a set lacks it, ClickHouse gives its type's default and not NULL.
    Value result(Value key) {
        return sets.isEmpty()
                ? key
                : Value.of(
                        key.type(),
                        Sql.fill(
                                "CASE WHEN GROUPING($1) = 0 THEN $1 ELSE $2 END", key, Literals.defaultOf(key.type())));
    }

    /// The value of a call of [#GROUPING]: a bit for each argument, which is 1 if the row's set lacks that key.
    Value lacking(Term.Summary call, Map<Term, Value> columns) {
        if (call.arguments().isEmpty() || !keys.containsAll(call.arguments())) {
            throw call.site().at().error("grouping takes keys of GROUP BY");
        }
        String bits = sets.isEmpty()
                ? "0"
                : "GROUPING("
                        + Sql.list(call.arguments().stream().map(columns::get).toList()) + ")";
        return Value.of(SqlType.UINT64, Sql.cast(bits, SqlType.UINT64));
    }
}
