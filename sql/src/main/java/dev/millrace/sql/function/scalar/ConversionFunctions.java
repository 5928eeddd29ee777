package dev.millrace.sql.function.scalar;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Definition;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Parser;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/// `toInt32`, `toDate` and their like, with the forms that give NULL or zero for text that they cannot read.
final class ConversionFunctions {
    private static final String FLOAT_TEXT = "(?i)[+-]?((\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?|inf|infinity|nan)";
    static final Pattern DECIMAL_TEXT = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,4})?");
    private static final String UUID_TEXT = "(?i)[0-9a-f]{32}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";
    private static final int DEFAULT_PRECISION = 3;

    private ConversionFunctions() {}

    static void define(Library library) {
        library.define(
                        "toString",
                        1,
                        2,
                        call -> call.cast(
                                call.count() == 1 ? call.argument(0) : Times.inZone(call, 0, 1), SqlType.STRING))
                .strict();
        for (int bits = Byte.SIZE; bits <= Long.SIZE; bits *= 2) {
            plain(library, Types.integer(bits, true));
            plain(library, Types.integer(bits, false));
        }
        plain(library, Types.FLOAT32);
        plain(library, SqlType.FLOAT64);
        plain(library, SqlType.of(DataType.UUID));
        library.define("toBool", 1, call -> call.cast(call.argument(0), SqlType.BOOL))
                .strict();
        Map.of(32, 9, 64, 18, 128, 38)
                .forEach((bits, digits) -> family(
                        library,
                        "toDecimal" + bits,
                        2,
                        2,
                        call -> Types.decimal(digits, (int) call.constantInteger(1, 0, digits))));
        family(library, "toDate", 1, 2, _ -> Types.DATE).anyCase("DATE");
        family(library, "toDate32", 1, 2, _ -> Types.DATE32);
        family(library, "toDateTime", 1, 2, call -> Types.dateTime(Times.namedZone(call, 0, 1)));
        family(library, "toDateTime64", 1, 3, ConversionFunctions::dateTime64);
        bestEffort(library, "parseDateTimeBestEffort", 2, call -> Types.dateTime(call.constantZone(1)));
        bestEffort(library, "parseDateTime64BestEffort", 3, ConversionFunctions::dateTime64);
        library.define("accurateCastOrNull", 2, ConversionFunctions::accurateCastOrNull);
    }

    private static SqlType dateTime64(Call call) {
        return Types.dateTime64(
                call.count() > 1 ? (int) call.constantInteger(1, 0, 9) : DEFAULT_PRECISION,
                Times.namedZone(call, 0, 2));
    }

    private static void plain(Library library, SqlType type) {
        family(library, "to" + type, 1, 1, _ -> type);
    }

    private static Definition family(Library library, String name, int min, int max, Function<Call, SqlType> target) {
        fallbacks(library, name, min, max, call -> readOrNull(call, target.apply(call)));
        return library.define(name, min, max, call -> convert(call, target.apply(call)))
                .strict();
    }

    private static void bestEffort(Library library, String name, int max, Function<Call, SqlType> target) {
        fallbacks(library, name, 1, max, call -> TimeText.bestEffortOrNull(call, target.apply(call)));
        library.define(name, 1, max, call -> TimeText.bestEffort(call, target.apply(call)))
                .strict();
    }

    private static void fallbacks(Library library, String name, int min, int max, Definition.Body orNull) {
        library.define(name + "OrNull", min, max, orNull).strict();
        library.define(name + "OrZero", min, max, call -> {
            Value read = orNull.apply(call);
            SqlType type = read.type().bare();
            return call.sql(
                    type,
                    "coalesce($1, $2)",
                    read,
                    type.equals(Types.DATE32) ? "DATE '1900-01-01'" : Literals.defaultOf(type));
        });
    }

    private static Value convert(Call call, SqlType type) {
        Value value = call.argument(0);
        if (Kind.DATE.has(type) && call.count() > 1) {
            return call.cast(Times.inZone(call, 0, 1), type);
        }
        if (value.is(Kind.STRING) && Kind.DECIMAL.has(type)) {
            return call.cast(cutDecimal(call, type), type);
        }
        return value.is(Kind.STRING) && Times.isTime(type) ? TimeText.read(call, type) : call.cast(value, type);
    }

    private static Value readOrNull(Call call, SqlType type) {
        Value text = call.argument(0, Kind.STRING);
        return switch (Kind.of(type)) {
            case INTEGER -> matching(call, Types.range(type).signed() ? "[+-]?\\d+" : "\\+?\\d+", type);
            case FLOAT -> matching(call, FLOAT_TEXT, type);
            case DECIMAL ->
                call.sql(
                        Types.nullable(type),
                        "CASE WHEN regexp_full_match($1, $2) THEN $3 END",
                        text,
                        Sql.string(DECIMAL_TEXT.pattern()),
                        call.castOrNull(cutDecimal(call, type), type));
            case DATE, DATE_TIME -> TimeText.readOrNull(call, type);
            default -> matching(call, UUID_TEXT, type);
        };
    }

    /// DuckDB reads more spellings than ClickHouse does, such as `1.5` for an integer.
    private static Value matching(Call call, String grammar, SqlType type) {
        return call.sql(
                Types.nullable(type),
                "CASE WHEN regexp_full_match($1, $2) THEN TRY_CAST($1 AS $3) END",
                call.argument(0),
                Sql.string(grammar),
                Sql.type(type));
    }

    /// The text without the digits beyond the type's scale.
    private static Value cutDecimal(Call call, SqlType type) {
        int scale = Types.scale(type);
        return Texts.mapped(
                call,
                call.argument(0),
                text -> DECIMAL_TEXT.matcher(text).matches()
                        ? new BigDecimal(text)
                                .setScale(scale, RoundingMode.DOWN)
                                .toPlainString()
                        : text);
    }

    private static Value accurateCastOrNull(Call call) {
        SqlType type = Parser.type(call.constantString(1)).bare();
        Value value = call.argument(0);
        boolean integer = Types.data(type) instanceof DataType.Int && Kind.INTEGER.has(type);
        if (type.equals(SqlType.STRING)) {
            return call.cast(value, type).as(Types.nullable(type));
        }
        if (value.is(Kind.STRING) && (integer || Kind.FLOAT.has(type) || Kind.DECIMAL.has(type))) {
            return readOrNull(call, type);
        }
        if (integer && value.is(Kind.INTEGER, Kind.FLOAT)) {
            return call.sql(
                    Types.nullable(type),
                    "CASE WHEN $1 = trunc($1) THEN TRY_CAST($1 AS $2) END",
                    call.number(0),
                    Sql.type(type));
        }
        throw call.error("is not supported from " + value.type() + " to " + type + "; use CAST");
    }
}
