package dev.millrace.sql.function.scalar;

import dev.millrace.sql.function.Clocks;
import java.util.function.Consumer;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.function.Library;
import java.util.List;
import java.util.Locale;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;

/// The groups of scalar functions, the most used first.
public final class ScalarFunctions {
    public static final List<Consumer<Library>> GROUPS = List.of(ScalarFunctions::defineBasics);

    private ScalarFunctions() {}

    private static void defineBasics(Library library) {
        library.define("toString", 1, call -> call.cast(call.argument(0), SqlType.STRING)).strict();
        library.define("toDate", 1, call -> call.cast(call.argument(0), Types.DATE)).strict();
        library.define("toYear", 1, call -> call.sqlCast(Types.UINT16, "year($1)", Clocks.wall(call.context(), call.argument(0, Kind.DATE, Kind.DATE_TIME)))).strict();
        library.define("sqrt", 1, call -> call.sql(SqlType.FLOAT64, "CASE WHEN $1 < 0 THEN 'nan'::DOUBLE ELSE sqrt($1) END", call.float64(0))).anyCase();
        library.define("startsWith", 2, call -> call.test("starts_with($1, $2)", call.string(0), call.string(1))).strict();
        library.define("upperUTF8", 1, call -> call.java(SqlType.STRING, row -> row.text(0).toUpperCase(Locale.ROOT), call.string(0))).strict();
        library.define("isNull", 1, call -> call.test("$1 IS NULL", call.argument(0))).seesNulls().anyCase();
    }
}
