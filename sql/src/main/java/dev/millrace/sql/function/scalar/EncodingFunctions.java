package dev.millrace.sql.function.scalar;

import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Row;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Other spellings of values, the parts of URLs, and facts of the session.
final class EncodingFunctions {
    private static final String NO_HOST = "\\s<>%{}|\\\\^~\\[\\];=&";
    private static final Pattern HOST = Pattern.compile("(?://|[^/][A-Za-z0-9.+-]{0,12}://)?+(?:[^:/?#" + NO_HOST
            + "]*@)?+([^:/?#" + NO_HOST + "]*\\.[^.:/?#" + NO_HOST + "]+)(?:[:/?#]|\\z)");
    private static final List<String> SIZES =
            List.of(" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB", " ZiB", " YiB");
    private static final List<String> QUANTITIES =
            List.of("", " thousand", " million", " billion", " trillion", " quadrillion");

    private EncodingFunctions() {}

    static void define(Library library) {
        library.define("hex", 1, EncodingFunctions::hex).strict().anyCase();
        library.define(
                        "unhex",
                        1,
                        call -> call.java(
                                SqlType.STRING,
                                row -> decoded(
                                        () -> HexFormat.of()
                                                .parseHex("0".repeat(row.bytes(0).length % 2) + row.text(0)),
                                        "hexadecimal"),
                                call.string(0)))
                .strict()
                .anyCase();
        library.define("base64Encode", 1, call -> call.sql(SqlType.STRING, "to_base64($1)", bytes(call)))
                .strict()
                .anyCase("TO_BASE64");
        library.define(
                        "base64Decode",
                        1,
                        call -> call.java(SqlType.STRING, EncodingFunctions::base64Decode, call.string(0)))
                .strict()
                .anyCase("FROM_BASE64");
        library.define("demangle", 1, call -> call.string(0).as(SqlType.STRING)).strict();
        library.define("domain", 1, EncodingFunctions::domain).strict();
        library.define(
                        "domainWithoutWWW",
                        1,
                        call -> call.sql(SqlType.STRING, "regexp_replace($1, '^www\\.', '')", domain(call)))
                .strict();
        library.define(
                        "path",
                        1,
                        call -> call.sql(
                                SqlType.STRING,
                                "regexp_extract($1, '^[^/]*(?://[^/]*)?(/[^?#]*)?', 1)",
                                call.string(0)))
                .strict();
        library.define("extractURLParameter", 2, EncodingFunctions::urlParameter)
                .strict();
        library.define("formatReadableSize", 1, call -> readable(call, 1024, SIZES))
                .strict()
                .anyCase("FORMAT_BYTES");
        library.define("formatReadableQuantity", 1, call -> readable(call, 1000, QUANTITIES))
                .strict();
        library.define(
                        "currentDatabase",
                        0,
                        call -> Literals.string(call.context().database()))
                .anyCase("DATABASE", "SCHEMA", "current_database");
    }

    private static String bytes(Call call) {
        return Types.data(call.type(0)) instanceof DataType.Binary
                ? call.argument(0).sql()
                : "encode(" + call.argument(0, Kind.STRING) + ")";
    }

    private static Value hex(Call call) {
        if (!call.argument(0).is(Kind.INTEGER)) {
            return call.sql(SqlType.STRING, "hex($1)", bytes(call));
        }
        BigInteger mask =
                BigInteger.ONE.shiftLeft(Types.range(call.type(0)).bits()).subtract(BigInteger.ONE);
        return call.sql(
                SqlType.STRING,
                "repeat('0', strlen($1) % 2) || $1",
                Sql.fill("hex(CAST(CAST($1 AS HUGEINT) & $2 AS UBIGINT))", call.argument(0), mask));
    }

    private static byte[] base64Decode(Row row) {
        if (row.bytes(0).length % 4 != 0) {
            throw new BadValue("is not Base64 with its padding", null);
        }
        return decoded(() -> Base64.getDecoder().decode(row.bytes(0)), "Base64");
    }

    private static byte[] decoded(Supplier<byte[]> decoding, String notation) {
        try {
            return Texts.requireUtf8(decoding.get(), "only text can be decoded");
        } catch (IllegalArgumentException _) {
            throw new BadValue("is not " + notation, null);
        }
    }

    private static Value domain(Call call) {
        return Texts.mapped(call, call.string(0), url -> {
            Matcher host = HOST.matcher(url);
            return host.lookingAt() ? host.group(1) : "";
        });
    }

    private static Value urlParameter(Call call) {
        var parameter = Pattern.compile(
                "[^?#]*+(?=[?#]).*?[?#&]" + Pattern.quote(call.constantString(1)) + "=([^&#]*)", Pattern.DOTALL);
        return Texts.mapped(call, call.string(0), url -> {
            Matcher found = parameter.matcher(url);
            return found.lookingAt() ? found.group(1) : "";
        });
    }

    private static Value readable(Call call, int step, List<String> units) {
        Row.Formula formula = row -> {
            double amount = Math.abs(row.real(0));
            if (!Double.isFinite(amount)) {
                throw new BadValue("is not a finite number", null);
            }
            int unit = 0;
            for (; unit + 1 < units.size() && amount >= step; unit++) {
                amount /= step;
            }
            return (row.real(0) < 0 ? "-" : "")
                    + new BigDecimal(amount).setScale(2, RoundingMode.HALF_UP).toPlainString()
                    + units.get(unit);
        };
        return call.java(SqlType.STRING, formula, call.float64(0));
    }
}
