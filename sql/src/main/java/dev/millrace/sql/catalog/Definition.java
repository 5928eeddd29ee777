package dev.millrace.sql.catalog;

import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.Quoting;
import dev.millrace.sql.syntax.Setting;
import dev.millrace.sql.syntax.Statement;
import dev.millrace.sql.syntax.TableId;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/// A table as it was created.
///
/// @param id with its database
/// @param storage names the file of a table that keeps its own rows; it is random, and never used again
public record Definition(
        TableId id, List<Statement.ColumnDefinition> columns, Statement.Engine engine, String storage) {
    public Definition(TableId id, List<Statement.ColumnDefinition> columns, Statement.Engine engine) {
        this(id, columns, engine, UUID.randomUUID().toString());
    }

    /// The statement that creates it, in ClickHouse's layout and with any secrets.
    public String toSql() {
        var sql = new StringBuilder("CREATE TABLE " + id + "\n");
        sql.append(columns.stream().map(Definition::toSql).collect(Collectors.joining(",\n    ", "(\n    ", "\n)\n")));
        sql.append("ENGINE = ").append(toSql(engine.call()));
        if (engine.partitionBy() != null) {
            sql.append("\nPARTITION BY ").append(engine.partitionBy().text());
        }
        if (engine.orderBy() != null) {
            sql.append("\nORDER BY ").append(engine.orderBy().text());
        }
        if (!engine.settings().isEmpty()) {
            sql.append(engine.settings().stream()
                    .map(Definition::toSql)
                    .collect(Collectors.joining(", ", "\nSETTINGS ", "")));
        }
        return sql.toString();
    }

    private static String toSql(Statement.ColumnDefinition column) {
        return Quoting.quotedName(column.name()) + " " + column.type()
                + (column.fallback() == null
                        ? ""
                        : " DEFAULT " + column.fallback().text())
                + (column.comment() == null ? "" : " COMMENT " + Quoting.string(column.comment()));
    }

    /// An engine and its arguments, which are constants.
    private static String toSql(Expr value) {
        return switch (value) {
            case Expr.Call pair
            when pair.function().equals("equals") ->
                toSql(pair.arguments().getFirst()) + " = "
                        + toSql(pair.arguments().getLast());
            case Expr.Call call
            when call.arguments().isEmpty() ->
                call.function() + (call.function().equals("headers") ? "()" : "");
            case Expr.Call call ->
                call.arguments().stream()
                        .map(Definition::toSql)
                        .collect(Collectors.joining(", ", call.function() + "(", ")"));
            case Expr.Text text -> Quoting.string(text.value());
            case Expr.Name name -> Quoting.name(name.parts().getFirst());
            case Expr.Whole whole -> whole.value().toString();
            case Expr.Bool bool -> Boolean.toString(bool.value());
            default -> throw value.at().error("this argument must be a string or a whole number");
        };
    }

    private static String toSql(Setting setting) {
        return Quoting.name(setting.name()) + " = "
                + (setting.value().matches("0|[1-9]\\d*") ? setting.value() : Quoting.string(setting.value()));
    }
}
