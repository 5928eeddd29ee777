package dev.millrace.sql.function.scalar;

import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.Messages;
import dev.millrace.formats.scan.Utf8;
import dev.millrace.formats.value.BadValue;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.SqlType;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.UnaryOperator;

/// What the functions of strings share. ClickHouse counts bytes where DuckDB counts characters.
final class Texts {
    private static final String UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final String LOWER = UPPER.toLowerCase(Locale.ROOT);

    private Texts() {}

    /// Takes the first way for ASCII, in which bytes and characters are the same.
    static Value ifAscii(Call call, Object text, String fast, Object otherwise) {
        return call.sql(SqlType.STRING, "CASE WHEN strlen($1) = length($1) THEN $2 ELSE $3 END", text, fast, otherwise);
    }

    /// Changes the case of ASCII letters alone.
    static Value lower(Call call, Value text) {
        return ifAscii(call, text, "lower(" + text + ")", Sql.fill("translate($1, '$2', '$3')", text, UPPER, LOWER));
    }

    static Value upper(Call call, Value text) {
        return ifAscii(call, text, "upper(" + text + ")", Sql.fill("translate($1, '$2', '$3')", text, LOWER, UPPER));
    }

    /// Changes a text in Java, at once if it is a literal. A function may use only one such change.
    static Value mapped(Call call, Value text, UnaryOperator<String> change) {
        if (text.constant() instanceof String literal) {
            try {
                return Literals.string(change.apply(literal));
            } catch (BadValue fault) {
                throw call.error("cannot take " + Messages.quote(literal) + ", which " + fault.problem()
                        + (fault.remedy() == null ? "" : "; " + fault.remedy()));
            }
        }
        return call.java(SqlType.STRING, row -> change.apply(row.text(0)), text);
    }

    /// A String holds no other bytes.
    static byte[] requireUtf8(byte[] result, String remedy) {
        if (!Utf8.isValid(Arrays.copyOf(result, result.length + Words.PADDING), 0, result.length)) {
            throw new BadValue("would give bytes that are not UTF-8", remedy);
        }
        return result;
    }

    /// A string argument of a function that gives an array, and so takes NULL for the empty string.
    static Value orEmpty(Call call, int index) {
        return call.type(index).isNullable()
                ? call.sql(SqlType.STRING, "coalesce($1, '')", call.string(index))
                : call.string(index);
    }
}
