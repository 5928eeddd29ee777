package dev.millrace.sql.syntax;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.UsageException;
import dev.millrace.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// Reads ClickHouse's SQL. A fault is a `UsageException` with its line and column.
public final class Parser {
    private Parser() {}

    /// Reads all statements of a text, with `;` between them.
    public static List<Command> script(String text) {
        var tokens = new Tokens(text);
        List<Command> commands = new ArrayList<>();
        while (tokens.peek().kind() != Token.Kind.END) {
            if (!tokens.accept(";")) {
                commands.add(new StatementParser(tokens).command());
            }
        }
        return commands;
    }

    /// Reads a query, and leaves out its settings.
    public static Query query(String text) {
        return whole(text, tokens -> new QueryParser(tokens).query());
    }

    public static Expr expression(String text) {
        return whole(text, tokens -> new QueryParser(tokens).expressions().expression());
    }

    /// Reads what stands between `SELECT` and `FROM`.
    public static List<Expr> items(String text) {
        return whole(text, tokens -> {
            tokens.refuse("DISTINCT");
            return new QueryParser(tokens).items();
        });
    }

    public static SqlType type(String text) {
        return whole(text, tokens -> new TypeParser(tokens).type());
    }

    public static TableId tableId(String text) {
        return whole(text, Tokens::tableId);
    }

    /// Reads the columns that a string of a statement declares, as in `'a UInt8, b String'`.
    public static List<Statement.ColumnDefinition> structure(String text, Position at) {
        return within(text, at, tokens -> tokens.list(new CreateParser(tokens, new QueryParser(tokens))::column));
    }

    /// Whether the text ends in a `;` that is outside any quote or comment.
    public static boolean endsStatement(String text) {
        var lexer = new Lexer(text);
        boolean ends = false;
        try {
            for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
                ends = token.is(";");
            }
        } catch (UsageException _) {
            return true; // Running it shows the fault.
        }
        // The rows of an insert are not SQL, so a quote among them opens nothing.
        return ends || (text.stripTrailing().endsWith(";") && isValid(text));
    }

    static boolean isValid(String text) {
        try {
            var _ = script(text);
            return true;
        } catch (UsageException _) {
            return false;
        }
    }

    /// Reads the content of a string, and reports a fault at the string's own place.
    static <T> T within(String text, Position at, Function<Tokens, T> reader) {
        try {
            return whole(text, reader);
        } catch (UsageException e) {
            throw at.error(
                    "in this string, " + requireNonNull(e.getMessage()).replaceFirst("^line \\d+, column \\d+: ", ""));
        }
    }

    private static <T> T whole(String text, Function<Tokens, T> reader) {
        var tokens = new Tokens(text);
        T value = reader.apply(tokens);
        if (tokens.peek().kind() != Token.Kind.END) {
            throw tokens.expected("the end");
        }
        return value;
    }
}
