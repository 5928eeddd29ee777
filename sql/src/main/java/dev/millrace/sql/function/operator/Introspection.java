package dev.millrace.sql.function.operator;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Symbols;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;

/// The functions that read the stacks of `system.trace_log`.
final class Introspection {
    private Introspection() {}

    static void define(Library library) {
        library.define("addressToSymbol", 1, call -> describe(call, false)).strict();
        library.define("addressToLine", 1, call -> describe(call, true)).strict();
    }

    private static Value describe(Call call, boolean line) {
        Symbols symbols = call.context().symbols();
        return call.java(
                SqlType.STRING,
                row -> symbols.describe(row.integer(0), line),
                call.cast(call.argument(0, Kind.INTEGER), SqlType.UINT64));
    }
}
