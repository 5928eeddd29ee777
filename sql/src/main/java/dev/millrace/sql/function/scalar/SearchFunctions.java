package dev.millrace.sql.function.scalar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.formats.value.BadValue;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Row;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.SqlType;
import java.nio.charset.Charset;

/// Finds, replaces and splits at plain text.
final class SearchFunctions {
    static final SqlType STRINGS = new SqlType.Array(SqlType.STRING);

    private SearchFunctions() {}

    static void define(Library library) {
        library.define("position", 2, 3, call -> position(call, call.string(0), call.string(1), true))
                .strict()
                .anyCase();
        library.define("positionUTF8", 2, 3, call -> position(call, call.string(0), call.string(1), false))
                .strict();
        library.define(
                        "positionCaseInsensitive",
                        2,
                        3,
                        call -> position(
                                call, Texts.lower(call, call.string(0)), Texts.lower(call, call.string(1)), true))
                .strict()
                .anyCase("instr");
        library.define(
                        "positionCaseInsensitiveUTF8",
                        2,
                        3,
                        call -> position(call, folded(call, 0), folded(call, 1), false))
                .strict();
        library.define("startsWith", 2, call -> call.test("starts_with($1, $2)", call.string(0), call.string(1)))
                .strict();
        library.define("endsWith", 2, call -> call.test("ends_with($1, $2)", call.string(0), call.string(1)))
                .strict();
        library.define(
                        "replaceAll",
                        3,
                        call -> call.sql(
                                SqlType.STRING, "replace($1, $2, $3)", call.string(0), call.string(1), call.string(2)))
                .strict()
                .anyCase("replace");
        library.define(
                        "countSubstrings",
                        2,
                        call -> call.sqlCast(
                                SqlType.UINT64,
                                "(strlen($1) - strlen(replace($1, $2, ''))) // greatest(strlen($2), 1)",
                                call.string(0),
                                call.string(1)))
                .strict()
                .anyCase();
        library.define("substringIndex", 3, SearchFunctions::substringIndex).anyCase("SUBSTRING_INDEX");
        library.define("replaceOne", 3, SearchFunctions::replaceOne);
        library.define("splitByChar", 2, 3, SearchFunctions::splitByChar).seesNulls();
        library.define("splitByString", 2, 3, SearchFunctions::split).seesNulls();
    }

    private static Value folded(Call call, int index) {
        return call.sql(SqlType.STRING, "lower($1)", call.string(index));
    }

    private static Value position(Call call, Value text, Value wanted, boolean inBytes) {
        if (call.count() > 2) {
            return call.java(SqlType.UINT64, row -> positionFrom(row, inBytes), text, wanted, call.int64(2));
        }
        String bytes = "CASE WHEN strlen($1) = length($1) OR NOT contains($1, $2) THEN strpos($1, $2) ELSE "
                + "strlen(left($1, strpos($1, $2) - 1)) + 1 END";
        return call.sqlCast(SqlType.UINT64, inBytes ? bytes : "strpos($1, $2)", text, wanted);
    }

    private static int positionFrom(Row row, boolean inBytes) {
        Charset charset = inBytes ? ISO_8859_1 : UTF_8;
        String text = new String(row.bytes(0), charset);
        if (row.integer(2) < 0) {
            throw new BadValue("cannot be searched from a negative position", null);
        }
        long skipped = Math.max(row.integer(2) - 1, 0);
        if (skipped > text.codePointCount(0, text.length())) {
            return 0;
        }
        int found = text.indexOf(new String(row.bytes(1), charset), text.offsetByCodePoints(0, (int) skipped));
        return found < 0 ? 0 : text.codePointCount(0, found) + 1;
    }

    private static Value replaceOne(Call call) {
        String template = "CASE WHEN $2 <> '' AND contains($1, $2) THEN left($1, strpos($1, $2) - 1) || $3 || "
                + "substring($1, strpos($1, $2) + length($2)) ELSE $1 END";
        return call.sql(SqlType.STRING, template, call.string(0), call.string(1), call.string(2));
    }

    /// The text before the nth delimiter, or after the nth from the end.
    private static Value substringIndex(Call call) {
        if (call.constantString(1).getBytes(UTF_8).length != 1) {
            throw call.wrongArgument(1, "one byte");
        }
        long count = call.constantInteger(2, Integer.MIN_VALUE, Integer.MAX_VALUE);
        return call.sql(
                SqlType.STRING,
                "coalesce(list_aggregate(list_slice(string_split($1, $2), $3, $4), 'string_agg', $2), '')",
                call.string(0),
                call.argument(1),
                count < 0 ? count : 1,
                count < 0 ? -1 : count);
    }

    private static Value splitByChar(Call call) {
        if (call.constantString(0).getBytes(UTF_8).length != 1) {
            throw call.wrongArgument(0, "one byte; splitByString takes more");
        }
        return split(call);
    }

    private static Value split(Call call) {
        Value text = Texts.orEmpty(call, 1);
        String parts = Sql.fill("string_split($1, $2)", text, call.argument(0));
        if (call.constantString(0).isEmpty()) {
            String refusal =
                    Sql.failure("splitByString would split a character into its bytes; use extractAll with '.'");
            parts = Sql.fill(
                    "CASE WHEN $1 = '' THEN [] WHEN strlen($1) = length($1) THEN $2 ELSE $3 END", text, parts, refusal);
        }
        long most = call.count() > 2 ? call.constantInteger(2, Integer.MIN_VALUE, Integer.MAX_VALUE) : 0;
        return Value.of(STRINGS, most > 0 ? Sql.fill("array_slice($1, 1, $2)", parts, most) : parts);
    }
}
