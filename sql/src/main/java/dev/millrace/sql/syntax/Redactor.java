package dev.millrace.sql.syntax;

import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Hides the secrets of a text before it is shown or logged.
public final class Redactor {
    /// What secrets may follow: the bracket of a function or engine that takes keys, that of an unknown one with a
    /// string first, or the `=` after a telling name.
    static final Pattern BEFORE_SECRETS = Pattern.compile("(?i)(?<![.\\w])(s3(cluster|queue)?|gcs|url"
            + "|clickhouse)[`\"]?\\s*\\("
            + "|\\b(from\\s|function\\s|engine\\s*=)\\s*+(?!(file|generateRandom|bigquery)\\b)\\w+\\s*\\((?=\\s*')"
            + "|\\bfile\\s*\\((?=\\s*'\\w+://)"
            + "|(secret|password)\\w*\\s*=");

    private static final String HIDDEN = "'[HIDDEN]'";
    private static final Set<String> OPEN_ARGUMENTS = Set.of(
            "url", "access_key_id", "format", "structure", "compression", "compression_method", "partition_strategy");
    private static final Pattern OPEN_WORD = Pattern.compile("(?i)NOSIGN|auto|none|gz|gzip|hive|wildcard");
    private static final Pattern USER_INFO = Pattern.compile(
            "(?<=://|(?i:clickhouse)\\s{0,9}\\(\\s{0,99}'(?!\\w+://))([^/\\s']*|[^/:\\s']*:(?!\\d+/)[^\\s']*)@");

    /// In `url` a `?` always starts one. Elsewhere it is a wildcard, unless an `=` follows.
    private static final Pattern QUERY_STRING = Pattern.compile(
            "(?i)(url\\s*\\(\\s*(?:url\\s*=\\s*)?'http[^?'\\n]*\\?|://[^?'\\n]*\\?(?=[^'\\s]*=))[^'\\n]*");

    private final String text;
    private final Predicate<String> isFormat;
    private final Set<Integer> secretsFrom;
    private final StringBuilder out = new StringBuilder();

    // Within the arguments of a remote call:
    private int depth;
    private int argument;
    private boolean pastKeys;

    private Redactor(String text, Predicate<String> isFormat) {
        this.text = text;
        this.isFormat = isFormat;
        this.secretsFrom =
                BEFORE_SECRETS.matcher(text).results().map(MatchResult::end).collect(Collectors.toSet());
    }

    /// In text that is not valid SQL, a slip of a quote may have put a secret anywhere, so all after the start of a
    /// remote call is hidden.
    ///
    /// @param isFormat tells a format's name, which ends the keys among the arguments
    public static String redact(String text, Predicate<String> isFormat) {
        if (!BEFORE_SECRETS.matcher(text).find()) {
            return text;
        }
        if (!Parser.isValid(text)) {
            return cut(text);
        }
        String hidden = new Redactor(text, isFormat).hideArguments();
        return QUERY_STRING
                .matcher(USER_INFO.matcher(hidden).replaceAll("[HIDDEN]@"))
                .replaceAll("$1[HIDDEN]");
    }

    private static String cut(String text) {
        Matcher call = BEFORE_SECRETS.matcher(text);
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
            if (token.is("(") && secretsFrom.contains(token.end())) {
                depth = 1;
                argument = 0;
                pastKeys = false;
            }
            return token.kind() == Token.Kind.STRING && before.is("=") && secretsFrom.contains(before.end());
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
        return depth > 1 || (argument > 0 && isSecretArgument(token, after));
    }

    /// For one that follows the address and has no name.
    private boolean isSecretArgument(Token token, Token after) {
        if (isFormat.test(token.text()) || OPEN_WORD.matcher(token.text()).matches()) {
            pastKeys = true;
            return false;
        }
        // A structure and a key's ID are no secrets. Anything else may be one in the wrong place.
        return pastKeys ? !token.text().matches("(?s).*\\s.*") : argument > 1 || !after.is(",");
    }
}
