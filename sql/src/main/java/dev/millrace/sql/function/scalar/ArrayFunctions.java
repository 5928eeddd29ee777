package dev.millrace.sql.function.scalar;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Mapping;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.stream.IntStream;

/// Makes, searches and rearranges arrays.
final class ArrayFunctions {
    private static final int LONGEST_RANGE = 500_000_000;

    private ArrayFunctions() {}

    static void define(Library library) {
        library.define("has", 2, call -> call.test("$1 IS NOT NULL", place(call, array(call, 0), call.argument(1))))
                .seesNulls();
        library.define(
                        "indexOf",
                        2,
                        call -> call.sqlCast(
                                SqlType.UINT64, "coalesce($1, 0)", place(call, array(call, 0), call.argument(1))))
                .seesNulls();
        library.define("hasAny", 2, call -> call.test("$1 > 0", countFound(call)));
        library.define("hasAll", 2, call -> call.test("$1 = len($2)", countFound(call), array(call, 1)));
        library.define("range", 1, 3, ArrayFunctions::range);
        library.define("arrayConcat", 1, Library.MANY, ArrayFunctions::concat);
        library.define(
                "arraySlice",
                2,
                3,
                call -> Value.of(
                        call.type(0),
                        Slice.of(call, "len(" + array(call, 0) + ")").from(array(call, 0))));
        library.define("arrayReverse", 1, call -> call.sql(call.type(0), "list_reverse($1)", array(call, 0)));
        library.define(
                "arrayEnumerate",
                1,
                call -> call.sqlCast(new SqlType.Array(Types.UINT32), "range(1, len($1) + 1)", array(call, 0)));
        library.define("arrayZip", 1, Library.MANY, call -> Mapping.zip(arrays(call), call.name()));
        library.define("arrayFlatten", 1, call -> flat(array(call, 0))).anyCase("flatten");
        library.define("arrayDistinct", 1, ArrayFunctions::distinct);
        library.define(
                "arrayUniq",
                1,
                call -> call.sqlCast(
                        Types.UINT32, "list_unique($1) + CAST(list_count($1) < len($1) AS INTEGER)", identities(call)));
        library.define("arrayStringConcat", 1, 2, ArrayFunctions::join).alias("array_to_string");
    }

    private static Value array(Call call, int index) {
        return call.argument(index, Kind.ARRAY);
    }

    private static List<Value> arrays(Call call) {
        return IntStream.range(0, call.count()).mapToObj(i -> array(call, i)).toList();
    }

    private static Value flat(Value array) {
        SqlType item = Types.item(array.type());
        return Kind.ARRAY.has(item) ? flat(Value.of(item, "flatten(" + array + ")")) : array;
    }

    /// From 1, or NULL if the array lacks the value. NULL equals NULL here, and NaN equals nothing.
    private static String place(Call call, Value array, Value wanted) {
        List<Value> both = call.unified(List.of(array, Literals.array(wanted.type(), List.of(wanted))));
        Value item = call.cast(wanted, Types.item(both.getFirst().type()));
        String place = Sql.fill("list_position($1, $2)", both.getFirst(), item);
        return item.is(Kind.FLOAT) ? Sql.fill("(CASE WHEN isnan($1) THEN NULL ELSE $2 END)", item, place) : place;
    }

    private static String countFound(Call call) {
        Value item = Value.of(Types.item(array(call, 1).type()), call.context().newName("x"));
        return Sql.fill(
                "len(list_filter($1, lambda $2: $3 IS NOT NULL))",
                array(call, 1),
                item,
                place(call, array(call, 0), item));
    }

    private static Value range(Call call) {
        List<Value> bounds =
                IntStream.range(0, call.count()).mapToObj(call::int64).toList();
        var type = new SqlType.Array(call.unified(
                        IntStream.range(0, call.count()).mapToObj(call::number).toList())
                .getFirst()
                .type());
        Object start = call.count() > 1 ? bounds.getFirst() : "0";
        Value end = bounds.get(call.count() > 1 ? 1 : 0);
        Object step = call.count() > 2 ? bounds.getLast() : "1";
        String valid = Sql.fill(
                "$3 <> 0 AND ($2 - $1) / $3 <= $4" + (call.count() == 1 ? " AND $2 >= 0" : ""),
                start,
                end,
                step,
                LONGEST_RANGE);
        String refusal = Sql.failure("range needs a step other than 0, and from 0 to " + LONGEST_RANGE + " items");
        return call.sqlCast(type, "CASE WHEN $4 THEN range($1, $2, $3) ELSE $5 END", start, end, step, valid, refusal);
    }

    private static Value concat(Call call) {
        List<Value> arrays = call.unified(arrays(call));
        return call.sql(arrays.getFirst().type(), "list_concat($1)", Sql.list(arrays));
    }

    /// The items in a form in which DuckDB tells apart what ClickHouse does, such as 0 and -0.
    private static String identities(Call call) {
        Value array = array(call, 0);
        return Kind.FLOAT.has(Types.item(array.type())) ? Sql.cast(array, SearchFunctions.STRINGS) : array.sql();
    }

    private static Value distinct(Call call) {
        String template = "list_filter($1, lambda $3, $4: $3 IS NOT NULL AND list_position($2, $2[$4]) = $4)";
        return call.sql(
                new SqlType.Array(Types.item(array(call, 0).type()).bare()),
                template,
                array(call, 0),
                identities(call),
                call.context().newName("x"),
                call.context().newName("i"));
    }

    private static Value join(Call call) {
        Value texts = call.cast(array(call, 0), new SqlType.Array(Types.nullable(SqlType.STRING)));
        return call.sql(
                SqlType.STRING,
                "coalesce(list_aggregate($1, 'string_agg', $2), '')",
                texts,
                Sql.string(call.count() > 1 ? call.constantString(1) : ""));
    }
}
