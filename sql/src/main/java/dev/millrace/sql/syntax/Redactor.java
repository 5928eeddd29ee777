package dev.millrace.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.function.Predicate;
import java.util.Set;
import dev.millrace.core.error.UsageException;

/// Hides the secrets of a text, which need not be valid SQL, before it is shown or logged.
public final class Redactor {
    private static final String HIDDEN = "'[HIDDEN]'";
    private static final Set<String> REMOTE = Set.of("s3", "gcs", "url", "s3cluster");
    private static final Set<String> OPEN_ARGUMENTS = Set.of("url", "filename", "access_key_id", "format", "structure", "compression", "compression_method", "partition_strategy");
    private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s']*@");
    private static final Pattern QUERY_STRING = Pattern.compile("(://[^?\\s']*\\?)[^'\\s]*=[^'\\s]*");

    private final String text;
    private final Predicate<String> isFormat;
    private final StringBuilder out = new StringBuilder();
    private int copied;

    // Within the arguments of a remote table:
    private int depth;
    private int argument;
    private boolean pastKeys;

    private Redactor(String text, Predicate<String> isFormat) {
        this.text = text;
        this.isFormat = isFormat;
    }

    /// @param isFormat tells a format's name, which ends the keys among the arguments
    public static String redact(String text, Predicate<String> isFormat) {
        String hidden = new Redactor(text, isFormat).hideArguments();
        return QUERY_STRING.matcher(USER_INFO.matcher(hidden).replaceAll("[HIDDEN]@")).replaceAll("$1[HIDDEN]");
    }

    private String hideArguments() {
        List<Token> tokens = new ArrayList<>();
        var lexer = new Lexer(text);
        try {
            do {
                tokens.add(lexer.next());
            } while (tokens.getLast().kind() != Token.Kind.END);
        } catch (UsageException _) {
            int start = tokens.isEmpty() ? 0 : tokens.getLast().end();
            tokens.add(new Token(Token.Kind.UNCLOSED, "", start, text.length(), Position.NONE));
        }
        for (int index = 0; index < tokens.size(); index++) {
            look(tokens, index);
        }
        return out.append(text, copied, text.length()).toString();
    }

    private void look(List<Token> tokens, int index) {
        Token token = tokens.get(index);
        if (depth == 0) {
            if (token.is("(") && index > 0 && REMOTE.contains(tokens.get(index - 1).text().toLowerCase(Locale.ROOT))) {
                depth = 1;
                argument = 0;
                pastKeys = false;
            } else if (token.kind() == Token.Kind.UNCLOSED) {
                hide(token);
            }
        } else if (token.kind() == Token.Kind.SYMBOL) {
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            argument += depth == 1 && token.is(",") ? 1 : 0;
        } else if (token.kind() != Token.Kind.END && isSecret(tokens, index)) {
            hide(token);
        }
    }

    private boolean isSecret(List<Token> tokens, int index) {
        Token token = tokens.get(index);
        if (token.kind() == Token.Kind.UNCLOSED) {
            return true;
        }
        boolean isLabel = index + 1 < tokens.size() && (tokens.get(index + 1).is("=") || tokens.get(index + 1).is("("));
        if (isLabel) {
            return false;
        }
        if (tokens.get(index - 1).is("=")) {
            return depth > 1 || !OPEN_ARGUMENTS.contains(tokens.get(index - 2).text());
        }
        pastKeys |= argument > 0 && depth == 1 && (isFormat.test(token.text()) || token.is("NOSIGN") || token.text().equalsIgnoreCase("auto"));
        // The address and the key's ID are no secrets, unless a slip of the quotes has made several tokens of one.
        boolean alone = index + 1 < tokens.size() && (tokens.get(index + 1).is(",") || tokens.get(index + 1).is(")")) && tokens.get(index - 1).kind() == Token.Kind.SYMBOL;
        return !alone || depth > 1 || (argument > 1 && !pastKeys);
    }

    private void hide(Token token) {
        out.append(text, copied, token.start()).append(HIDDEN);
        copied = token.end();
    }
}
