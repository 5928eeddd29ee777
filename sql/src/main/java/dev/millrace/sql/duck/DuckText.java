package dev.millrace.sql.duck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.util.HexFormat;

/// Puts any text into DuckDB's SQL so that it stays text.
public final class DuckText {
    private DuckText() {}

    /// DuckDB ignores the case of ASCII letters even in quoted names.
    public static String identifier(String name) {
        if (name.isEmpty() || name.indexOf('\0') >= 0) {
            throw new UsageException("the name " + Messages.quote(name) + " is empty or has a NUL; choose another");
        }
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /// A constant expression of type VARCHAR. It is a plain literal unless the text has a NUL.
    public static String literal(String text) {
        return text.indexOf('\0') < 0
                ? "'" + text.replace("'", "''") + "'"
                : "decode(" + literal(text.getBytes(UTF_8)) + ")";
    }

    /// A constant expression of type BLOB.
    public static String literal(byte[] bytes) {
        return "unhex('" + HexFormat.of().formatHex(bytes) + "')";
    }
}
