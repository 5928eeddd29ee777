package dev.millrace.sql.function.scalar;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Definition;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Row;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/// Measures, joins, cuts and pads strings.
final class StringFunctions {
    private StringFunctions() {}

    static void define(Library library) {
        library.define("length", 1, call -> call.sqlCast(SqlType.UINT64, "$1", size(call)))
                .strict()
                .anyCase("OCTET_LENGTH");
        library.define("lengthUTF8", 1, call -> call.sqlCast(SqlType.UINT64, "length($1)", call.string(0)))
                .strict()
                .anyCase("CHAR_LENGTH", "CHARACTER_LENGTH");
        library.define("empty", 1, call -> call.test("$1", isEmpty(call))).strict();
        library.define("notEmpty", 1, call -> call.test("NOT ($1)", isEmpty(call)))
                .strict();
        library.define("lower", 1, call -> equallyLong(call, Texts.lower(call, call.string(0))))
                .strict()
                .anyCase("lcase");
        library.define("upper", 1, call -> equallyLong(call, Texts.upper(call, call.string(0))))
                .strict()
                .anyCase("ucase");
        library.define("lowerUTF8", 1, call -> recased(call, "lower", text -> text.toLowerCase(Locale.ROOT)))
                .strict();
        library.define("upperUTF8", 1, call -> recased(call, "upper", text -> text.toUpperCase(Locale.ROOT)))
                .strict();
        library.define("concat", 0, Library.MANY, StringFunctions::concat)
                .strict()
                .anyCase();
        library.define("concatWithSeparator", 1, Library.MANY, StringFunctions::concatWithSeparator)
                .anyCase("concat_ws");
        slices(library, "substring", 3, Slice::of).anyCase("substr", "mid", "byteSlice");
        slices(library, "left", 2, Slice::left).anyCase();
        slices(library, "right", 2, Slice::right).anyCase();
        trim(library, "trimBoth", "trim");
        trim(library, "trimLeft", "ltrim");
        trim(library, "trimRight", "rtrim");
        pads(library, "leftPad", "lpad");
        pads(library, "rightPad", "rpad");
        library.define("repeat", 2, call -> call.sql(SqlType.STRING, "repeat($1, $2)", call.string(0), call.int64(1)))
                .strict()
                .anyCase();
        library.define("reverse", 1, StringFunctions::reverse).strict().anyCase();
        library.define(
                        "reverseUTF8",
                        1,
                        call -> Texts.mapped(
                                call,
                                call.string(0),
                                text -> new StringBuilder(text).reverse().toString()))
                .strict();
    }

    private static String size(Call call) {
        if (Types.data(call.type(0)) instanceof DataType.Binary) {
            return "octet_length(" + call.argument(0) + ")";
        }
        return (call.argument(0, Kind.STRING, Kind.ARRAY).is(Kind.ARRAY) ? "len(" : "strlen(") + call.argument(0) + ")";
    }

    private static String isEmpty(Call call) {
        return Types.data(call.type(0)) instanceof DataType.Uuid
                ? call.argument(0) + " = " + Literals.defaultOf(call.type(0))
                : size(call) + " = 0";
    }

    /// A FixedString stays one.
    private static Value equallyLong(Call call, Value result) {
        return Types.data(call.type(0)) instanceof DataType.FixedText ? result.as(call.type(0)) : result;
    }

    private static Value recased(Call call, String function, UnaryOperator<String> change) {
        return Texts.ifAscii(
                call,
                call.string(0),
                function + "(" + call.string(0) + ")",
                Texts.mapped(call, call.string(0), change));
    }

    private static Value concat(Call call) {
        if (call.count() > 0 && call.arguments().stream().allMatch(value -> value.is(Kind.ARRAY))) {
            return call.invoke("arrayConcat", call.arguments().toArray(Value[]::new));
        }
        if (call.count() > 0 && call.arguments().stream().allMatch(value -> value.is(Kind.TUPLE))) {
            throw call.unsupported();
        }
        return joined(call, 0, " || ");
    }

    private static Value concatWithSeparator(Call call) {
        return joined(call, 1, " || " + call.string(0) + " || ");
    }

    private static Value joined(Call call, int skipped, String between) {
        List<String> parts = call.arguments().stream()
                .skip(skipped)
                .map(value -> call.cast(value, SqlType.STRING).sql())
                .toList();
        return Value.of(SqlType.STRING, parts.isEmpty() ? "''" : String.join(between, parts));
    }

    private static Definition slices(
            Library library, String name, int maxArguments, BiFunction<Call, String, Slice> bounds) {
        library.define(name + "UTF8", 2, maxArguments, call -> characters(call, bounds));
        return library.define(name, 2, maxArguments, call -> {
            Value text = call.string(0);
            Slice slice = bounds.apply(call, "strlen(" + text + ")");
            Row.Formula bytes = row -> {
                byte[] whole = row.bytes(0);
                int end = (int) Math.min(row.integer(2), whole.length);
                return Texts.requireUtf8(
                        Arrays.copyOfRange(whole, (int) Math.min(row.integer(1) - 1, end), end),
                        name + "UTF8 counts characters");
            };
            return Texts.ifAscii(
                    call,
                    text,
                    slice.from(text),
                    call.java(
                            SqlType.STRING,
                            bytes,
                            text,
                            Value.of(SqlType.INT64, slice.first()),
                            Value.of(SqlType.INT64, slice.last())));
        });
    }

    /// With a length and an offset before the start, ClickHouse's answer depends on whether other rows are ASCII.
    private static Value characters(Call call, BiFunction<Call, String, Slice> bounds) {
        String size = "length(" + call.string(0) + ")";
        String part = bounds.apply(call, size).from(call.string(0));
        if (call.count() < 3 || (call.argument(1).constant() instanceof BigInteger offset && offset.signum() >= 0)) {
            return Value.of(SqlType.STRING, part);
        }
        String refusal = Sql.failure(
                "the offset of substringUTF8 lies before the start of the string; use rightUTF8 and leftUTF8");
        return call.sql(
                SqlType.STRING,
                "CASE WHEN $1 > 0 AND $2 < -$1 THEN $3 ELSE $4 END",
                size,
                call.int64(1),
                refusal,
                part);
    }

    private static void trim(Library library, String name, String function) {
        library.define(name, 1, 2, call -> {
                    String characters = call.count() > 1 ? call.constantString(1) : " ";
                    if (!US_ASCII.newEncoder().canEncode(characters)) {
                        throw call.wrongArgument(1, "ASCII; replaceRegexpAll takes off other characters");
                    }
                    return call.sql(SqlType.STRING, "$1($2, $3)", function, call.string(0), Sql.string(characters));
                })
                .strict()
                .anyCase(function);
    }

    private static void pads(Library library, String name, String function) {
        library.define(name + "UTF8", 2, 3, call -> Value.of(SqlType.STRING, padded(call, function)));
        library.define(name, 2, 3, call -> {
                    Value filler = Literals.string(filler(call));
                    boolean left = function.equals("lpad");
                    Value bytes = call.java(
                            SqlType.STRING,
                            row -> Texts.requireUtf8(paddedBytes(row, left), name + "UTF8 counts characters"),
                            call.string(0),
                            width(call),
                            filler);
                    return Texts.ifAscii(call, call.string(0) + " || " + filler, padded(call, function), bytes);
                })
                .anyCase(function);
    }

    private static String filler(Call call) {
        return call.count() < 3 || call.constantString(2).isEmpty() ? " " : call.constantString(2);
    }

    private static Value width(Call call) {
        return call.sql(
                SqlType.INT64,
                "CASE WHEN $1 BETWEEN 0 AND 1000000 THEN $1 ELSE $2 END",
                call.int64(1),
                Sql.failure("the length for " + call.name() + " must be from 0 to 1000000"));
    }

    private static String padded(Call call, String function) {
        return Sql.fill(
                "$1($2, CAST($3 AS INTEGER), $4)", function, call.string(0), width(call), Sql.string(filler(call)));
    }

    private static byte[] paddedBytes(Row row, boolean left) {
        byte[] text = row.bytes(0);
        byte[] filler = row.bytes(2);
        byte[] result = new byte[(int) row.integer(1)];
        int kept = Math.min(text.length, result.length);
        int missing = result.length - kept;
        System.arraycopy(text, 0, result, left ? missing : 0, kept);
        for (int i = 0; i < missing; i++) {
            result[left ? i : kept + i] = filler[i % filler.length];
        }
        return result;
    }

    private static Value reverse(Call call) {
        if (call.argument(0).is(Kind.ARRAY)) {
            return call.invoke("arrayReverse", call.argument(0));
        }
        String refusal = Sql.failure("reverse would turn the bytes of a character around; use reverseUTF8");
        return equallyLong(
                call,
                Texts.ifAscii(
                        call,
                        call.string(0),
                        call.invoke("reverseUTF8", call.string(0)).sql(),
                        "CASE WHEN " + call.string(0) + " IS NOT NULL THEN " + refusal + " END"));
    }
}
