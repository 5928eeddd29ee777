package dev.millrace.sql.syntax;

import dev.millrace.core.error.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The parsers' place in the text, with as much look-ahead as they ask for.
final class Tokens {
    private static final int MAX_DEPTH = 100;

    /// Words that end an expression or a table, and so are aliases only after `AS`.
    private static final Set<String> RESERVED =
            Set.of(("ALL AND ANTI ANY ARRAY AS ASC ASOF BETWEEN CROSS DESC ELSE END EXCEPT FINAL FORMAT FROM FULL "
                            + "GLOBAL GROUP HAVING "
                            + "ILIKE IN INNER INTERSECT INTO IS JOIN LEFT LIKE LIMIT NOT OFFSET ON OR ORDER "
                            + "PASTE PREWHERE QUALIFY RIGHT SAMPLE SELECT SEMI SETTINGS THEN "
                            + "UNION USING WHEN WHERE WINDOW WITH")
                    .split(" "));

    private final String text;
    private final Lexer lexer;
    private final List<Token> ahead = new ArrayList<>();
    private int consumed;
    private int lastSemicolon;
    private int depth;

    Tokens(String text) {
        this.text = text;
        this.lexer = new Lexer(text);
    }

    String text() {
        return text;
    }

    /// The offset after the last token that was taken.
    int consumed() {
        return consumed;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int skipped) {
        while (ahead.size() <= skipped) {
            ahead.add(lexer.next());
        }
        return ahead.get(skipped);
    }

    Position at() {
        return peek().at();
    }

    Token next() {
        consumed = peek().end();
        lastSemicolon = peek().is(";") ? consumed : lastSemicolon;
        return ahead.removeFirst();
    }

    /// Passes over text that is not SQL. Nothing may have been looked at since the last token was taken.
    void skipTo(int offset) {
        lexer.skipTo(offset);
    }

    /// Whether these keywords or symbols come next.
    boolean sees(String... words) {
        return IntStream.range(0, words.length).allMatch(index -> peek(index).is(words[index]));
    }

    boolean accept(String... words) {
        boolean found = sees(words);
        for (int count = 0; found && count < words.length; count++) {
            next();
        }
        return found;
    }

    /// Takes the keyword that is the name of a constant, if one comes next.
    <E extends Enum<E>> Optional<E> accept(Class<E> keywords) {
        return Stream.of(keywords.getEnumConstants())
                .filter(constant -> sees(constant.name()))
                .findFirst()
                .filter(constant -> accept(constant.name()));
    }

    void require(String... words) {
        if (!accept(words)) {
            throw expected("'" + String.join(" ", words) + "'");
        }
    }

    /// Fails if any of these comes next. Each is keywords with spaces between them.
    void refuse(String... forms) {
        for (String form : forms) {
            if (sees(form.split(" "))) {
                throw at().error(form + " is not supported");
            }
        }
    }

    String name(String what) {
        if (!peek().isName()) {
            throw expected(what);
        }
        return next().text();
    }

    String string(String what) {
        if (peek().kind() != Token.Kind.STRING) {
            throw expected(what + " in single quotes");
        }
        return next().text();
    }

    long count(String what) {
        if (peek().kind() != Token.Kind.NUMBER
                || !peek().text().replace("_", "").matches("\\d{1,18}")) {
            throw expected(what);
        }
        return Long.parseLong(next().text().replace("_", ""));
    }

    boolean seesReserved() {
        return peek().kind() == Token.Kind.WORD
                && RESERVED.contains(peek().text().toUpperCase(Locale.ROOT));
    }

    /// An alias with or without `AS`, if one comes next.
    @Nullable
    String alias() {
        return accept("AS") || (peek().isName() && !seesReserved()) ? name("an alias") : null;
    }

    TableId tableId() {
        String first = name("the name of a table");
        return accept(".") ? new TableId(first, name("the name of a table")) : new TableId(null, first);
    }

    /// One or more items with commas between them.
    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return List.copyOf(items);
    }

    /// Any number of items in brackets. The last may be followed by a comma too.
    <T> List<T> list(String open, Supplier<T> item, String close) {
        require(open);
        List<T> items = new ArrayList<>();
        while (!accept(close)) {
            items.add(item.get());
            if (!sees(close) && !accept(",")) {
                throw expected("',' or '" + close + "'");
            }
        }
        return List.copyOf(items);
    }

    <T> T inParentheses(Supplier<T> content) {
        require("(");
        T value = content.get();
        require(")");
        return value;
    }

    /// Reads something that may contain its like.
    <T> T nested(Supplier<T> content) {
        if (++depth > MAX_DEPTH) {
            throw at().error("the statement is nested more than " + MAX_DEPTH + " deep");
        }
        T value = content.get();
        depth--;
        return value;
    }

    UsageException expected(String what) {
        // After a slip of a quote, the word that was found may be part of a secret.
        boolean mayBeSecret = peek().kind() != Token.Kind.SYMBOL
                && peek().shown().startsWith("'")
                && Redactor.BEFORE_SECRETS
                        .matcher(text)
                        .region(lastSemicolon, peek().start())
                        .find();
        return at().error("expected " + what + (mayBeSecret ? "" : " but found " + peek().shown()));
    }
}
