package dev.millrace.sql.function;

import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// A call's lambda, applied to the items of the arrays that are its arguments. Without a lambda, the body is the item.
///
/// @param list a LIST with one entry for each item
/// @param variable stands for the entry in `body`
public record Mapping(String list, String variable, Value body) {
    public static Mapping of(Call call) {
        String variable = call.context().newName("x");
        List<Value> arrays = IntStream.range(0, call.count())
                .mapToObj(i -> call.argument(i, Kind.ARRAY))
                .toList();
        Lambda lambda = call.lambda();
        if (arrays.size() == 1) {
            Value item = Value.of(Types.item(call.type(0)), variable);
            return new Mapping(arrays.getFirst().sql(), variable, lambda == null ? item : lambda.apply(List.of(item)));
        }
        if (lambda == null) {
            throw call.error("needs a lambda, such as (x, y) -> x + y, before several arrays");
        }
        Value zipped = zip(arrays, call.name());
        return new Mapping(
                zipped.sql(),
                variable,
                lambda.apply(Value.of(Types.item(zipped.type()), variable).fields()));
    }

    /// An array of tuples, which fails unless the arrays are equally long.
    public static Value zip(List<Value> arrays, String user) {
        var type = new SqlType.Array(new SqlType.Tuple(
                arrays.stream().map(array -> Types.item(array.type())).toList()));
        String even = arrays.stream()
                .map(array -> "len(" + array + ") = len(" + arrays.getFirst() + ")")
                .collect(Collectors.joining(" AND "));
        return Value.of(
                type,
                Sql.fill(
                        "CASE WHEN $1 THEN $2 ELSE $3 END",
                        even,
                        Sql.cast("list_zip(" + Sql.list(arrays) + ")", type),
                        Sql.failure("the arrays of " + user + " must be equally long")));
    }

    /// The array of the body's values.
    public Value results() {
        return Value.of(new SqlType.Array(body.type()), transform(body.sql()));
    }

    /// A LIST of the values of some SQL that mentions the body.
    public String transform(String sql) {
        return Sql.fill("list_transform($1, lambda $2: $3)", list, variable, sql);
    }
}
