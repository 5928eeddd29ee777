package dev.millrace.sql.syntax;

import java.util.regex.Pattern;

/// Writes names and strings as ClickHouse does, so that they read back as they were.
public final class Quoting {
    private static final Pattern BARE = Pattern.compile("[A-Za-z_]\\w*");

    private Quoting() {}

    /// In backticks only if it needs them.
    public static String name(String name) {
        return BARE.matcher(name).matches() ? name : quotedName(name);
    }

    public static String quotedName(String name) {
        return quoted(name, '`');
    }

    public static String string(String text) {
        return quoted(text, '\'');
    }

    private static String quoted(String text, char quote) {
        var out = new StringBuilder().append(quote);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int escape = "\b\f\n\r\t\0\\".indexOf(c);
            if (escape >= 0 || c == quote) {
                out.append('\\');
            }
            out.append(escape >= 0 ? "bfnrt0\\".charAt(escape) : c);
        }
        return out.append(quote).toString();
    }
}
