package dev.millrace.sql.function.aggregate;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Definition;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Window;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Supertypes;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The functions that only a window has.
public final class WindowFunctions {
    private static final List<String> ANY_CASE = List.of(
            "row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile", "nth_value", "lag", "lead");
    private static final Map<String, String> OTHERS = Map.of(
            "lagInFrame",
            "lagInFrame",
            "leadInFrame",
            "leadInFrame",
            "denseRank",
            "dense_rank",
            "percentRank",
            "percent_rank");

    private WindowFunctions() {}

    /// The function's own name, or null if there is none such.
    public static @Nullable String named(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return ANY_CASE.contains(lower) ? lower : OTHERS.get(name);
    }

    public static List<String> names() {
        return Stream.concat(ANY_CASE.stream(), OTHERS.keySet().stream()).toList();
    }

    /// @param call of a name that [#named] gave
    public static Value apply(Call call, Over over) {
        return switch (call.name()) {
            case "lag", "lead", "lagInFrame", "leadInFrame" -> neighbour(call, over);
            case "ntile" -> {
                Definition.checkCount(call, 1, 1);
                yield call.sqlCast(
                        SqlType.UINT64, "ntile($1)$2", call.constantInteger(0, 1, Long.MAX_VALUE), over.unframed());
            }
            case "nth_value" -> {
                Definition.checkCount(call, 2, 2);
                yield call.sql(
                        Types.plain(call.type(0)),
                        "coalesce(nth_value($1, $2)$3, $4)",
                        call.argument(0),
                        call.constantInteger(1, 1, Long.MAX_VALUE),
                        over.framed(),
                        Literals.defaultOf(call.type(0)));
            }
            default -> {
                Definition.checkCount(call, 0, 0);
                yield call.sqlCast(
                        List.of("percent_rank", "cume_dist").contains(call.name()) ? SqlType.FLOAT64 : SqlType.UINT64,
                        "$1()$2",
                        call.name(),
                        over.unframed());
            }
        };
    }

    private static Value neighbour(Call call, Over over) {
        Definition.checkCount(call, 1, 3);
        SqlType type = Types.plain(call.type(0));
        long distance = call.count() > 1 ? call.constantInteger(1, 0, Integer.MAX_VALUE) : 1;
        if (call.count() > 2 && !type.equals(Supertypes.of(List.of(type, Types.plain(call.type(2)))))) {
            throw call.wrongArgument(2, "of a type that " + type + " holds, not " + call.type(2));
        }
        Value otherwise = call.count() > 2 ? call.cast(call.argument(2), type) : Literals.defaultOf(type);
        boolean back = call.name().startsWith("lag");
        Value anywhere = call.sql(
                type,
                "$1($2, $3, $4)$5",
                back ? "lag" : "lead",
                call.argument(0),
                distance,
                otherwise,
                over.unframed());
        return call.name().endsWith("InFrame")
                ? call.sql(
                        type,
                        "CASE WHEN $1 THEN $2 ELSE $3 END",
                        isInFrame(call, over, back ? -distance : distance),
                        anywhere,
                        otherwise)
                : anywhere;
    }

    /// A BOOLEAN that says whether the row at an offset, if there is one, belongs to the frame.
    private static String isInFrame(Call call, Over over, long offset) {
        Window.Frame frame = over.frame();
        if (frame.rows()) {
            return Boolean.toString(
                    frame.start().offset() <= offset && offset <= frame.end().offset());
        }
        if (!frame.start().equals(Window.Bound.UNBOUNDED_PRECEDING)) {
            throw call.error("is not supported in a RANGE frame that starts after UNBOUNDED PRECEDING; use ROWS");
        }
        return Sql.fill("row_number()$1 + $2 <= count(*)$3", over.unframed(), offset, over.framed());
    }
}
