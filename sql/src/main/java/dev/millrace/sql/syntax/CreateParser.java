package dev.millrace.sql.syntax;

import dev.millrace.sql.type.SqlType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads what follows `CREATE`.
final class CreateParser {
    private final Tokens tokens;
    private final QueryParser queries;

    CreateParser(Tokens tokens, QueryParser queries) {
        this.tokens = tokens;
        this.queries = queries;
    }

    Statement create() {
        boolean replace = tokens.accept("OR", "REPLACE");
        if (!replace && tokens.accept("DATABASE")) {
            Statement.IfExists ifExists = ifExists(false);
            return new Statement.CreateDatabase(tokens.name("the name of a database"), ifExists);
        }
        tokens.refuse("VIEW", "MATERIALIZED VIEW", "TEMPORARY", "DICTIONARY", "FUNCTION", "NAMED COLLECTION");
        tokens.require("TABLE");
        Statement.IfExists ifExists = ifExists(replace);
        Position at = tokens.at();
        TableId name = tokens.tableId();
        tokens.refuse("ON CLUSTER");
        List<Statement.ColumnDefinition> columns = tokens.sees("(") ? tokens.list("(", this::column, ")") : List.of();
        From like = like();
        Statement.Engine engine = engine();
        like = like == null ? like() : like;
        comment();
        boolean empty = tokens.accept("EMPTY");
        Query query = like == null && tokens.accept("AS") ? queries.query() : null;
        if (columns.isEmpty() && like == null && query == null && engine == null) {
            throw tokens.expected("columns in parentheses, or AS");
        }
        return new Statement.CreateTable(name, ifExists, columns, engine, like, query, empty, at);
    }

    private Statement.IfExists ifExists(boolean replace) {
        return replace
                ? Statement.IfExists.REPLACE
                : tokens.accept("IF", "NOT", "EXISTS") ? Statement.IfExists.KEEP : Statement.IfExists.FAIL;
    }

    private @Nullable From like() {
        if (!tokens.sees("AS") || queries.startsAt(1)) {
            return null;
        }
        tokens.next();
        Position at = tokens.at();
        return tokens.peek(1).is("(")
                ? new From.Function(queries.expressions().plainCall("a table function"), null, at)
                : new From.Table(tokens.tableId(), null, at);
    }

    /// Codecs are accepted and left out: they change how ClickHouse stores values, and not the values.
    Statement.ColumnDefinition column() {
        Position at = tokens.at();
        if (tokens.peek(2).is("TYPE")
                || tokens.peek(2).is("CHECK")
                || tokens.peek(1).is("KEY")) {
            tokens.refuse("INDEX", "CONSTRAINT", "PRIMARY KEY");
        }
        String name = tokens.name("the name of a column");
        SqlType type = new TypeParser(tokens).type();
        if (!tokens.accept("NOT", "NULL") && tokens.accept("NULL")) {
            type = TypeParser.nullable(type, at);
        }
        tokens.refuse("MATERIALIZED", "ALIAS", "EPHEMERAL");
        Statement.Written fallback = tokens.accept("DEFAULT") ? written() : null;
        String comment = comment();
        if (tokens.sees("CODEC")) {
            queries.expressions().plainCall("CODEC");
        }
        tokens.refuse("TTL");
        return new Statement.ColumnDefinition(name, type, fallback, comment, at);
    }

    private @Nullable String comment() {
        return tokens.accept("COMMENT") ? tokens.string("a comment") : null;
    }

    private Statement.@Nullable Engine engine() {
        boolean named = tokens.accept("ENGINE");
        if (!named && Stream.of("ORDER", "PARTITION", "PRIMARY").noneMatch(tokens::sees)) {
            return null;
        }
        tokens.accept("=");
        Expr.Call call = named
                ? queries.expressions().plainCall("the name of an engine")
                : new Expr.Call("MergeTree", List.of(), tokens.at());

        Statement.Written partitionBy = null;
        Statement.Written orderBy = null;
        Statement.Written primaryKey = null;
        while (true) {
            tokens.refuse("SAMPLE BY", "TTL");
            if (partitionBy == null && tokens.accept("PARTITION", "BY")) {
                partitionBy = written();
            } else if (orderBy == null && tokens.accept("ORDER", "BY")) {
                orderBy = written();
            } else if (primaryKey == null && tokens.accept("PRIMARY", "KEY")) {
                primaryKey = written();
            } else {
                return new Statement.Engine(
                        call,
                        partitionBy,
                        orderBy == null ? primaryKey : orderBy,
                        tokens.accept("SETTINGS") ? queries.assignments() : List.of());
            }
        }
    }

    private Statement.Written written() {
        int start = tokens.peek().start();
        return new Statement.Written(
                queries.expressions().expression(), tokens.text().substring(start, tokens.consumed()));
    }
}
