package dev.millrace.sql.function.scalar;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.ArrayList;
import java.util.List;

/// Tests for NULL, and ways into and out of Nullable.
final class NullFunctions {
    private NullFunctions() {}

    static void define(Library library) {
        library.define("isNull", 1, call -> call.test("$1 IS NULL", call.argument(0)))
                .seesNulls()
                .anyCase();
        library.define("isNotNull", 1, call -> call.test("$1 IS NOT NULL", call.argument(0)))
                .seesNulls();
        library.define("ifNull", 2, NullFunctions::coalesce).seesNulls().lazy().anyCase();
        library.define("coalesce", 0, Library.MANY, NullFunctions::coalesce)
                .seesNulls()
                .lazy()
                .anyCase();
        library.define(
                        "nullIf",
                        2,
                        call -> call.sql(
                                nullable(call),
                                "CASE WHEN $2 THEN NULL ELSE $1 END",
                                call.argument(0),
                                call.invoke("equals", call.argument(0), call.argument(1))
                                        .condition()))
                .seesNulls()
                .anyCase();
        library.define(
                        "toNullable",
                        1,
                        call -> Value.of(nullable(call), call.argument(0).sql()))
                .seesNulls();
        library.define(
                        "ifNotFinite",
                        2,
                        call -> call.invoke(
                                "if", call.invoke("isFinite", call.argument(0)), call.argument(0), call.argument(1)))
                .seesNulls();
        library.define("assumeNotNull", 1, NullFunctions::assumeNotNull).seesNulls();
    }

    private static SqlType nullable(Call call) {
        if (call.type(0).isComposite()) {
            throw call.unsupported();
        }
        return Types.nullable(call.type(0));
    }

    /// Arguments after the first that cannot be NULL have no say in the type.
    private static Value coalesce(Call call) {
        List<Value> candidates = new ArrayList<>();
        for (Value value : call.arguments()) {
            if (!value.is(Kind.NOTHING)
                    && (candidates.isEmpty() || candidates.getLast().type().isNullable())) {
                candidates.add(value);
            }
        }
        if (candidates.size() < 2) {
            return candidates.isEmpty() ? Literals.NULL : candidates.getFirst();
        }
        List<Value> unified = call.unified(candidates);
        return call.sql(
                Types.nullableIf(
                        candidates.getLast().type().isNullable(),
                        unified.getFirst().type().bare()),
                "coalesce($1)",
                Sql.list(unified));
    }

    private static Value assumeNotNull(Call call) {
        if (call.argument(0).is(Kind.NOTHING)) {
            throw call.unsupported();
        }
        return call.type(0).isNullable()
                ? call.sql(
                        call.type(0).bare(),
                        "coalesce($1, $2)",
                        call.argument(0),
                        Sql.failure("assumeNotNull met a NULL; use ifNull"))
                : call.argument(0);
    }
}
