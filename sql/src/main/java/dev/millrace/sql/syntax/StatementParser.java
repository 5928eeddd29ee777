package dev.millrace.sql.syntax;

import dev.millrace.core.error.Messages;
import dev.millrace.core.file.WriteMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Reads one statement.
final class StatementParser {
    static final List<String> KEYWORDS = List.of(
            "SELECT",
            "WITH",
            "INSERT",
            "CREATE",
            "DROP",
            "TRUNCATE",
            "DESCRIBE",
            "DESC",
            "SHOW",
            "EXISTS",
            "EXPLAIN",
            "SET",
            "USE",
            "SYSTEM");

    private final Tokens tokens;
    private final QueryParser queries;
    private boolean tookRows;

    StatementParser(Tokens tokens) {
        this.tokens = tokens;
        this.queries = new QueryParser(tokens);
    }

    Command command() {
        int start = tokens.peek().start();
        Statement statement = statement();
        Command.Outfile outfile = null;
        String format = null;
        if (!tookRows) {
            outfile = tokens.accept("INTO", "OUTFILE") ? outfile() : null;
            format = tokens.accept("FORMAT") ? tokens.name("the name of a format") : null;
            queries.settingsClause();
            if (!tokens.sees(";") && tokens.peek().kind() != Token.Kind.END) {
                throw tokens.expected("the end of the statement");
            }
        }
        return new Command(
                statement, queries.settings(), format, outfile, tokens.text().substring(start, tokens.consumed()));
    }

    private Statement statement() {
        if (tokens.sees("(") || queries.startsAt(0)) {
            return new Statement.Select(queries.query());
        }
        Token first = tokens.next();
        return switch (first.kind() == Token.Kind.WORD ? first.text().toUpperCase(Locale.ROOT) : "") {
            case "INSERT" -> insert();
            case "CREATE" -> new CreateParser(tokens, queries).create();
            case "DROP" -> drop();
            case "TRUNCATE" -> truncate();
            case "DESCRIBE", "DESC" -> describe();
            case "SHOW" -> show();
            case "EXISTS" -> new Statement.Exists(table().name());
            case "EXPLAIN" -> explain();
            case "SET" -> new Statement.SetSettings(queries.assignments());
            case "USE" -> new Statement.Use(tokens.name("the name of a database"));
            case "SYSTEM" -> flushLogs();
            default -> {
                String suggestion = Messages.suggest(first.text(), KEYWORDS);
                throw first.at()
                        .error("no supported statement starts with " + first.shown()
                                + (suggestion.isEmpty() ? "; those are " + String.join(", ", KEYWORDS) : suggestion));
            }
        };
    }

    private Statement insert() {
        tokens.require("INTO");
        Position at = tokens.at();
        From target = tokens.accept("FUNCTION") || tokens.accept("TABLE", "FUNCTION")
                ? new From.Function(queries.expressions().plainCall("a table function"), null, at)
                : table();
        Expr partitionBy = target instanceof From.Function && tokens.accept("PARTITION", "BY")
                ? queries.expressions().expression()
                : null;
        List<Expr.Name> columns = List.of();
        if (tokens.sees("(") && !queries.startsAt(1) && !tokens.accept("(", "*", ")")) {
            columns = tokens.list(
                    "(",
                    () -> {
                        Position place = tokens.at();
                        return new Expr.Name(List.of(tokens.name("a column")), place);
                    },
                    ")");
        }
        queries.settingsClause();
        return new Statement.Insert(target, partitionBy, columns, rows());
    }

    private Statement.Rows rows() {
        Position at = tokens.at();
        if (tokens.accept("VALUES") || tokens.accept("FORMAT", "Values")) {
            List<List<Expr>> rows = new ArrayList<>();
            do {
                rows.add(tokens.list("(", queries.expressions()::expression, ")"));
                tokens.accept(",");
            } while (tokens.sees("("));
            return new Statement.Rows.Computed(new Query.Values(List.copyOf(rows), at));
        }
        if (tokens.accept("FROM", "INFILE")) {
            String path = tokens.string("a path");
            String compression = compression();
            queries.settingsClause();
            return new Statement.Rows.FromFile(
                    path, compression, tokens.accept("FORMAT") ? tokens.name("the name of a format") : null, at);
        }
        if (tokens.accept("FORMAT")) {
            String format = tokens.name("the name of a format");
            Optional<RowsInText> rows = RowsInText.find(tokens.text(), tokens.consumed(), format, at);
            rows.ifPresent(found -> tokens.skipTo(found.end()));
            tookRows = rows.isPresent();
            return new Statement.Rows.Formatted(
                    format, rows.map(RowsInText::rows).orElse(null), at);
        }
        if (!tokens.sees("(") && !queries.startsAt(0)) {
            throw tokens.expected("SELECT, VALUES or FORMAT");
        }
        return new Statement.Rows.Computed(queries.query());
    }

    private Command.Outfile outfile() {
        String path = tokens.string("a path");
        WriteMode mode = tokens.accept("APPEND")
                ? WriteMode.APPEND
                : tokens.accept("TRUNCATE") ? WriteMode.REPLACE : WriteMode.CREATE;
        return new Command.Outfile(path, mode, compression());
    }

    private @Nullable String compression() {
        return tokens.accept("COMPRESSION") ? tokens.string("a compression") : null;
    }

    private Statement drop() {
        boolean database = tokens.accept("DATABASE");
        if (!database && !tokens.accept("TABLE")) {
            throw tokens.expected("TABLE or DATABASE");
        }
        boolean ifExists = tokens.accept("IF", "EXISTS");
        Statement drop = database
                ? new Statement.DropDatabase(tokens.name("the name of a database"), ifExists)
                : new Statement.DropTable(table(), ifExists);
        tokens.accept("SYNC");
        return drop;
    }

    private Statement truncate() {
        tokens.accept("TABLE");
        boolean ifExists = tokens.accept("IF", "EXISTS");
        return new Statement.Truncate(table(), ifExists);
    }

    private Statement describe() {
        tokens.accept("TABLE");
        Position at = tokens.at();
        return new Statement.Describe(
                queries.startsAt(0)
                        ? new From.Derived(queries.query(), null, at)
                        : new FromParser(tokens, queries).table());
    }

    private Statement show() {
        if (tokens.accept("CREATE")) {
            return new Statement.ShowCreate(table());
        }
        Statement.Listed what = tokens.accept(Statement.Listed.class)
                .orElseThrow(() -> tokens.expected("TABLES, DATABASES, SETTINGS or CREATE TABLE"));
        String database = what == Statement.Listed.TABLES && (tokens.accept("FROM") || tokens.accept("IN"))
                ? tokens.name("the name of a database")
                : null;
        return new Statement.Show(what, database, tokens.accept("LIKE") ? tokens.string("a pattern") : null);
    }

    private Statement explain() {
        tokens.refuse("AST", "SYNTAX", "QUERY TREE", "ESTIMATE");
        var _ = tokens.accept("PLAN") || tokens.accept("PIPELINE");
        if (!tokens.sees("INSERT") && !queries.startsAt(0)) {
            throw tokens.expected("SELECT or INSERT");
        }
        return new Statement.Explain(statement());
    }

    private Statement flushLogs() {
        tokens.require("FLUSH", "LOGS");
        return new Statement.FlushLogs();
    }

    private From.Table table() {
        tokens.accept("TABLE");
        Position at = tokens.at();
        return new From.Table(tokens.tableId(), null, at);
    }
}
