package dev.millrace.core.store;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// A pattern of keys: `?` is one character and `*` any run of them, neither crossing `/`; `**` crosses it.
final class Wildcard {
    private static final Pattern TOKEN = Pattern.compile("(?<=^|/)\\*{2,}/|\\*+|\\?|[^*?]+");

    private final String text;

    private final UnaryOperator<String> literal;

    /// @param literal gives the characters that text between wildcards stands for
    Wildcard(String text, UnaryOperator<String> literal) {
        this.text = text;
        this.literal = literal;
    }

    String text() {
        return literal.apply(text);
    }

    boolean isLiteral() {
        return text.indexOf('*') < 0 && text.indexOf('?') < 0;
    }

    /// The text before the first wildcard.
    String prefix() {
        int end = 0;
        while (end < text.length() && text.charAt(end) != '*' && text.charAt(end) != '?') {
            end++;
        }
        return literal.apply(text.substring(0, end));
    }

    /// How many `/` a match can have after its first `skipped` characters.
    int depthAfter(int skipped) {
        return text.contains("**")
                ? Integer.MAX_VALUE
                : (int) text().chars().skip(skipped).filter(c -> c == '/').count();
    }

    Predicate<String> matcher() {
        String regex =
                TOKEN.matcher(text).results().map(token -> regex(token.group())).collect(Collectors.joining());
        return Pattern.compile(regex, Pattern.DOTALL).asMatchPredicate();
    }

    private String regex(String token) {
        if (token.startsWith("**")) {
            return token.endsWith("/") ? "(?:.*/)?" : ".*";
        }
        return switch (token) {
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            default -> Pattern.quote(literal.apply(token));
        };
    }
}
