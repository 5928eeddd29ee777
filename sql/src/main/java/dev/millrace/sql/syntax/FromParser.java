package dev.millrace.sql.syntax;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Reads tables and joins.
final class FromParser {
    private final Tokens tokens;
    private final QueryParser queries;

    FromParser(Tokens tokens, QueryParser queries) {
        this.tokens = tokens;
        this.queries = queries;
    }

    From from() {
        From rows = table();
        for (From joined = join(rows); joined != null; joined = join(rows)) {
            rows = joined;
        }
        return rows;
    }

    From table() {
        Position at = tokens.at();
        From table;
        if (tokens.sees("(")) {
            table = new From.Derived(tokens.inParentheses(queries::query), tokens.alias(), at);
        } else if (tokens.peek().kind() == Token.Kind.STRING) {
            table = new From.Function(
                    new Expr.Call("file", List.of(new Expr.Text(tokens.next().text(), at)), at), tokens.alias(), at);
        } else if (tokens.peek(1).is("(")) {
            table = new From.Function(queries.expressions().plainCall("a table function"), tokens.alias(), at);
        } else {
            table = new From.Table(tokens.tableId(), tokens.alias(), at);
        }
        tokens.refuse("FINAL", "SAMPLE", "PASTE");
        return table;
    }

    /// Null if no join follows.
    private @Nullable From join(From left) {
        Position at = tokens.at();
        if (tokens.accept(",")) {
            return new From.Join(left, From.Kind.CROSS, From.Strictness.ALL, table(), null, List.of(), at);
        }
        boolean global = tokens.accept("GLOBAL");
        Optional<From.Strictness> before = tokens.accept(From.Strictness.class);
        Optional<From.Kind> kind = tokens.accept(From.Kind.class);
        tokens.accept("OUTER");
        Optional<From.Strictness> strictness = before.or(() -> tokens.accept(From.Strictness.class));
        if (tokens.accept("ARRAY", "JOIN")) {
            return new From.ArrayJoin(
                    left, kind.equals(Optional.of(From.Kind.LEFT)), tokens.list(queries.expressions()::item), at);
        }
        if (!global && kind.isEmpty() && strictness.isEmpty() && !tokens.sees("JOIN")) {
            return null;
        }
        tokens.require("JOIN");
        From.Strictness matches = strictness.orElse(From.Strictness.ALL);
        From.Kind side = kind.orElse(
                matches == From.Strictness.SEMI || matches == From.Strictness.ANTI ? From.Kind.LEFT : From.Kind.INNER);
        From right = table();
        if (side == From.Kind.CROSS) {
            return new From.Join(left, side, matches, right, null, List.of(), at);
        }
        if (tokens.accept("ON")) {
            return new From.Join(
                    left, side, matches, right, queries.expressions().expression(), List.of(), at);
        }
        if (!tokens.accept("USING")) {
            throw tokens.expected("ON or USING");
        }
        Supplier<List<String>> names = () -> tokens.list(() -> tokens.name("a column"));
        return new From.Join(
                left, side, matches, right, null, tokens.sees("(") ? tokens.inParentheses(names) : names.get(), at);
    }
}
