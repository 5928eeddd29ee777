package dev.millrace.sql.syntax;

import dev.millrace.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What one statement does.
public sealed interface Statement {
    /// Gives the rows of a query.
    record Select(Query query) implements Statement {}

    /// @param target a table or a table function
    /// @param partitionBy of a table function
    /// @param columns those that the rows fill; empty for all
    record Insert(From target, @Nullable Expr partitionBy, List<Expr.Name> columns, Rows rows) implements Statement {}

    /// What an `INSERT` inserts.
    sealed interface Rows {
        /// `SELECT` or `VALUES`.
        record Computed(Query query) implements Rows {}

        /// @param text null for standard input
        record Formatted(String format, @Nullable String text, Position at) implements Rows {}

        /// `FROM INFILE`.
        record FromFile(
                String path,
                @Nullable String compression,
                @Nullable String format,
                Position at) implements Rows {}
    }

    /// @param like the table or table function in `AS other`
    /// @param query that in `AS SELECT`
    /// @param empty whether the query gives only the columns
    record CreateTable(
            TableId name,
            IfExists ifExists,
            List<ColumnDefinition> columns,
            @Nullable Engine engine,
            @Nullable From like,
            @Nullable Query query,
            boolean empty,
            Position at)
            implements Statement {}

    /// What `CREATE` does about something that exists.
    enum IfExists {
        FAIL,
        KEEP,
        REPLACE
    }

    /// An expression with the text that it was read from.
    record Written(Expr value, String text) {}

    /// @param fallback its `DEFAULT`
    record ColumnDefinition(
            String name,
            SqlType type,
            @Nullable Written fallback,
            @Nullable String comment,
            Position at) {}

    /// The `ENGINE` clause and those that follow it.
    record Engine(
            Expr.Call call,
            @Nullable Written partitionBy,
            @Nullable Written orderBy,
            List<Setting> settings) {}

    /// Removes a table, and the rows of a local one.
    record DropTable(From.Table table, boolean ifExists) implements Statement {}

    /// Removes a table's rows.
    record Truncate(From.Table table, boolean ifExists) implements Statement {}

    /// Makes a place for tables.
    record CreateDatabase(String name, IfExists ifExists) implements Statement {}

    /// Removes a database with its tables.
    record DropDatabase(String name, boolean ifExists) implements Statement {}

    /// Sets the database of tables that name none.
    record Use(String database) implements Statement {}

    /// Changes settings for the statements that follow.
    record SetSettings(List<Setting> settings) implements Statement {}

    /// Lists the columns of a table, a table function or a query.
    record Describe(From rows) implements Statement {}

    /// `EXISTS TABLE`.
    record Exists(TableId table) implements Statement {}

    /// @param database for `TABLES`; null for the current one
    /// @param like a pattern that the names must match
    record Show(
            Listed what,
            @Nullable String database,
            @Nullable String like) implements Statement {}

    /// What `SHOW` lists.
    enum Listed {
        TABLES,
        DATABASES,
        SETTINGS
    }

    /// Gives a table's definition.
    record ShowCreate(From.Table table) implements Statement {}

    /// Tells how a statement would run.
    record Explain(Statement statement) implements Statement {}

    /// `SYSTEM FLUSH LOGS`.
    record FlushLogs() implements Statement {}
}
