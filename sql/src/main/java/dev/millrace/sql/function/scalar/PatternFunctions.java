package dev.millrace.sql.function.scalar;

import dev.millrace.core.error.Messages;
import dev.millrace.formats.value.BadValue;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.SqlType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// LIKE and regular expressions. Both engines use RE2, but in ClickHouse a dot matches a line break.
final class PatternFunctions {
    /// The pieces of an expression that open a group which captures, or that could be mistaken for one.
    private static final Pattern PIECE = Pattern.compile(
            "(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\.|\\[\\^?+]?+(?:\\[:\\^?\\w+:]|\\\\.|[^]])*+]|(\\((?!\\?)|\\(\\?P?<)");

    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.?)");

    private PatternFunctions() {}

    static void define(Library library) {
        library.define("like", 2, call -> call.test("$1", like(call, false))).strict();
        library.define("notLike", 2, call -> call.test("NOT ($1)", like(call, false)))
                .strict();
        library.define("ilike", 2, call -> call.test("$1", like(call, true))).strict();
        library.define("notILike", 2, call -> call.test("NOT ($1)", like(call, true)))
                .strict();
        library.define("match", 2, call -> call.test("regexp_matches($1, $2, 's')", call.string(0), call.string(1)))
                .strict()
                .anyCase("REGEXP_MATCHES");
        library.define("extract", 2, call -> extract(call, Math.min(groups(call), 1)))
                .strict();
        library.define(
                        "regexpExtract",
                        2,
                        3,
                        call -> extract(
                                call,
                                call.count() > 2
                                        ? call.constantInteger(2, 0, Math.min(groups(call), 9))
                                        : Math.min(groups(call), 1)))
                .strict()
                .anyCase("REGEXP_EXTRACT");
        library.define("extractAll", 2, PatternFunctions::extractAll).seesNulls();
        library.define("replaceRegexpOne", 3, call -> replace(call, false)).strict();
        library.define("replaceRegexpAll", 3, call -> replace(call, true))
                .strict()
                .anyCase("REGEXP_REPLACE");
    }

    private static String like(Call call, boolean anyCase) {
        Value pattern = call.string(1);
        if (!anyCase && pattern.constant() instanceof String literal && literal.indexOf('\\') < 0) {
            return call.string(0) + " LIKE " + pattern;
        }
        return Sql.fill(
                "regexp_full_match($1, $2, '$3')",
                call.string(0),
                Texts.mapped(call, pattern, PatternFunctions::likeAsRegex),
                anyCase ? "is" : "s");
    }

    /// A backslash escapes `%`, `_` and itself, and before anything else stands for itself.
    private static String likeAsRegex(String pattern) {
        var regex = new StringBuilder();
        for (int at = 0; at < pattern.length(); at++) {
            char next = pattern.charAt(at);
            if (next == '%' || next == '_') {
                regex.append(next == '%' ? ".*" : ".");
                continue;
            }
            if (next == '\\' && at + 1 == pattern.length()) {
                throw new BadValue("ends in a single backslash", "double it");
            }
            char literal = next == '\\' && "%_\\".indexOf(pattern.charAt(at + 1)) >= 0 ? pattern.charAt(++at) : next;
            regex.append("\\^$.|?*+()[]{}".indexOf(literal) >= 0 ? "\\" : "").append(literal);
        }
        return regex.toString();
    }

    private static long groups(Call call) {
        return PIECE.matcher(call.constantString(1))
                .results()
                .filter(piece -> piece.group(1) != null)
                .count();
    }

    private static Value extract(Call call, long group) {
        return call.sql(SqlType.STRING, "regexp_extract($1, $2, $3, 's')", call.string(0), call.argument(1), group);
    }

    /// ClickHouse stops at the first match that is empty.
    private static Value extractAll(Call call) {
        String template =
                "array_slice(list_transform(regexp_extract_all($1, $2, $3, 's'), lambda $4: coalesce($4, '')), "
                        + "1, coalesce(list_position(regexp_extract_all($1, $2, 0, 's'), '') - 1, -1))";
        return call.sql(
                SearchFunctions.STRINGS,
                template,
                Texts.orEmpty(call, 0),
                call.argument(1),
                Math.min(groups(call), 1),
                call.context().newName("x"));
    }

    private static Value replace(Call call, boolean all) {
        Value text = call.string(0);
        String replacement = replacement(call);
        if (call.constantString(1).isEmpty()) {
            return text;
        }
        Value replaced = call.sql(
                SqlType.STRING,
                "regexp_replace($1, $2, $3, '$4')",
                text,
                call.argument(1),
                Sql.string(replacement),
                all ? "gs" : "s");
        if (!all || replacement.isEmpty()) {
            return replaced;
        }
        // RE2 passes over an empty match right after another match, and ClickHouse replaces it. Marking the places
        // shows whether there is one: RE2 then replaces fewer matches than it finds.
        String skips = Sql.fill(
                "len(regexp_extract_all($1, $2, 0, 's')) <> strlen(regexp_replace($1, $2, '\\0.', 'gs')) - strlen($1)",
                text,
                call.argument(1));
        String refusal = Sql.failure(
                "the pattern of replaceRegexpAll matches nothing right after it matches something; write + for *");
        return call.sql(
                SqlType.STRING,
                "CASE WHEN regexp_matches('', $1) AND $2 THEN $3 ELSE $4 END",
                call.argument(1),
                skips,
                refusal,
                replaced);
    }

    /// In RE2's notation, which has no backslash before anything but a digit or another.
    private static String replacement(Call call) {
        long groups = groups(call);
        return ESCAPE.matcher(call.constantString(2)).replaceAll(escape -> {
            String escaped = escape.group(1);
            boolean group = escaped.matches("[0-9]");
            if (escaped.isEmpty() || (group && Integer.parseInt(escaped) > groups)) {
                throw call.error("has " + Messages.quote(escape.group())
                        + " in its replacement, which names no group of the pattern");
            }
            return Matcher.quoteReplacement(group || escaped.equals("\\") ? escape.group() : escaped);
        });
    }
}
