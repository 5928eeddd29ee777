package dev.millrace.sql.syntax;

import dev.millrace.core.error.UsageException;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Hides the secrets of a text before it is shown or logged.
public final class Redactor {
    /// The start of the arguments of a function or engine that may take keys.
    static final Pattern REMOTE_CALL = Pattern.compile("(?i)\\b(s3\\w*|gcs|url)[`\"]?\\s*\\(");

    private static final String HIDDEN = "'[HIDDEN]'";
    private static final Set<String> OPEN_ARGUMENTS = Set.of(
            "url", "access_key_id", "format", "structure", "compression", "compression_method", "partition_strategy");
    private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s']*@");
    private static final Pattern QUERY_STRING = Pattern.compile("(://[^?\\s']*\\?)[^'\\s]*=[^'\\s]*");

    private final String text;
    private final Predicate<String> isFormat;
    private final StringBuilder out = new StringBuilder();

    // Within the arguments of a remote call:
    private int depth;
    private int argument;
    private boolean pastKeys;

    private Redactor(String text, Predicate<String> isFormat) {
        this.text = text;
        this.isFormat = isFormat;
    }

    /// In text that is not valid SQL, a slip of a quote may have put a secret anywhere, so all after the start of a
    /// remote call is hidden.
    ///
    /// @param isFormat tells a format's name, which ends the keys among the arguments
    public static String redact(String text, Predicate<String> isFormat) {
        if (!REMOTE_CALL.matcher(text).find()) {
            return text;
        }
        try {
            var _ = Parser.script(text);
            String hidden = new Redactor(text, isFormat).hideArguments();
            return QUERY_STRING
                    .matcher(USER_INFO.matcher(hidden).replaceAll("[HIDDEN]@"))
                    .replaceAll("$1[HIDDEN]");
        } catch (UsageException _) {
            return cut(text);
        }
    }

    private static String cut(String text) {
        Matcher call = REMOTE_CALL.matcher(text);
        return call.find() ? text.substring(0, call.end()) + HIDDEN + (text.endsWith("\n") ? "\n" : "") : text;
    }

    private String hideArguments() {
        var lexer = new Lexer(text);
        Token before = lexer.next();
        Token label = before;
        out.append(cut(text.substring(0, before.start()))).append(text, before.start(), before.end());
        for (Token token = lexer.next(); before.kind() != Token.Kind.END; ) {
            Token after = lexer.next();
            out.append(cut(text.substring(before.end(), token.start()))); // A comment may hold a call too.
            out.append(isSecret(label, before, token, after) ? HIDDEN : text.substring(token.start(), token.end()));
            label = before;
            before = token;
            token = after;
        }
        return out.toString();
    }

    /// @param label the token ahead of `before`
    private boolean isSecret(Token label, Token before, Token token, Token after) {
        if (depth == 0) {
            if (token.is("(") && REMOTE_CALL.matcher(before.text() + "(").matches()) {
                depth = 1;
                argument = 0;
                pastKeys = false;
            }
            return false;
        }
        if (token.kind() == Token.Kind.SYMBOL) {
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            argument += depth == 1 && token.is(",") ? 1 : 0;
            return false;
        }
        if (after.is("=") || after.is("(")) {
            return false;
        }
        if (before.is("=")) {
            return depth > 1 || !OPEN_ARGUMENTS.contains(label.text());
        }
        pastKeys |= argument > 0 && (isFormat.test(token.text()) || token.text().matches("(?i)NOSIGN|auto"));
        // The address and the key's ID are no secrets.
        return depth > 1 || (argument > 1 && !pastKeys);
    }
}
