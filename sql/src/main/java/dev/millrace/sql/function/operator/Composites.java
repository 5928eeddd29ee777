package dev.millrace.sql.function.operator;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Mapping;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;

/// Builds arrays and tuples, and takes their items.
final class Composites {
    private Composites() {}

    static void define(Library library) {
        library.define("array", 0, Library.MANY, Composites::array)
                .seesNulls()
                .lazy()
                .anyCase();
        library.define("tuple", 1, Library.MANY, call -> Literals.tuple(call.arguments()))
                .seesNulls()
                .lazy();
        library.define("arrayElement", 2, Composites::arrayElement);
        library.define(
                "tupleElement",
                2,
                call -> call.argument(0)
                        .field((int) call.constantInteger(
                                        1,
                                        1,
                                        Types.items(call.argument(0, Kind.TUPLE).type())
                                                .size())
                                - 1));
        library.define("arrayMap", 1, Library.MANY, Composites::arrayMap).takesLambda();
        library.define("toTypeName", 1, call -> Literals.string(call.type(0).toString()))
                .seesExactTypes();
    }

    private static Value array(Call call) {
        List<Value> items = call.count() == 0 ? List.of() : call.unified(call.arguments());
        return Literals.array(items.isEmpty() ? Types.NOTHING : items.getFirst().type(), items);
    }

    private static Value arrayElement(Call call) {
        Value array = call.argument(0, Kind.ARRAY);
        SqlType item = Types.item(array.type());
        return call.sql(
                item.equals(Types.NOTHING) ? Types.NULL : item,
                "coalesce(list_extract($1, $2), $3)",
                array,
                call.int64(1),
                Literals.defaultOf(item));
    }

    private static Value arrayMap(Call call) {
        if (call.lambda() == null) {
            throw call.error("needs a lambda, such as x -> x + 1, before its arrays");
        }
        return Mapping.of(call).results();
    }
}
