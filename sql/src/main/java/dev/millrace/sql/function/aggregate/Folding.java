package dev.millrace.sql.function.aggregate;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Mapping;
import dev.millrace.sql.function.Signs;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// One use of an aggregate function, over groups or over a window. Its arguments are not Nullable: rows in which one is
/// NULL are left out.
///
/// @param parameters the arguments in the first parentheses of `f(...)(...)`
/// @param filters the conditions on the rows that count
/// @param over the `OVER` clause, or nothing
/// @param sequence an `ORDER BY` clause that gives the order in which rows arrive, or nothing
record Folding(
        Call call, Call parameters, boolean distinct, List<String> filters, String over, Supplier<String> sequence) {
    /// Calls an aggregate function of DuckDB's.
    String fold(String function, Object... arguments) {
        return spell(function, Sql.list(List.of(arguments)));
    }

    /// Counts the different values, or rows of values.
    String countDistinct(List<Value> values) {
        List<Value> keys = Signs.after(call.context(), values);
        return withDistinct(true).fold("count", keys.size() == 1 ? keys.getFirst() : Literals.tuple(keys));
    }

    /// A LIST of the values.
    String list(Value value) {
        List<Value> keys = Signs.after(call.context(), List.of(value));
        if (!distinct || keys.size() == 1) {
            return foldInOrder("list", value);
        }
        Value signed = Literals.tuple(keys);
        String variable = call.context().newName("x");
        return new Mapping(
                        fold("list", signed),
                        variable,
                        Value.of(signed.type(), variable).field(0))
                .results()
                .sql();
    }

    /// As [#fold], for a function to which the order of rows matters.
    private String foldInOrder(String function, Value argument) {
        return spell(function, argument + (distinct ? "" : sequence.get()));
    }

    /// The first or the last value.
    Value pick(String end, Value argument) {
        if (over.isEmpty()) {
            return argument.type().isComposite() || !sequence.get().isEmpty()
                    ? Signs.keptThrough(call.context(), argument, value -> foldInOrder(end, value))
                    : Value.of(argument.type(), foldInOrder(end, argument));
        }
        String counted = filters.isEmpty()
                ? argument.sql()
                : Sql.fill("CASE WHEN $1 THEN $2 END", String.join(" AND ", filters), argument);
        return Value.of(argument.type(), end + "_value(" + counted + " IGNORE NULLS)" + over);
    }

    private String spell(String function, String arguments) {
        return function + (distinct ? "(DISTINCT " : "(") + arguments + ")"
                + (filters.isEmpty() ? "" : " FILTER (WHERE " + String.join(" AND ", filters) + ")") + over;
    }

    Folding where(String filter) {
        return new Folding(
                call,
                parameters,
                distinct,
                Stream.concat(filters.stream(), Stream.of(filter)).toList(),
                over,
                sequence);
    }

    Folding withDistinct(boolean wanted) {
        return new Folding(call, parameters, wanted, filters, over, sequence);
    }

    /// The number of rows that count.
    String rows() {
        return withDistinct(false).fold("count", "*");
    }
}
