package dev.millrace.clickhouse.table;

import dev.millrace.clickhouse.client.Request;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import java.io.Serializable;

/// A table of a server.
public record TableName(String database, String table) implements Serializable {
    public TableName {
        if (database.isEmpty() || table.isEmpty()) {
            throw new UsageException("the names of a ClickHouse database and table cannot be empty");
        }
    }

    /// Another table of the same database.
    public TableName sibling(String name) {
        return new TableName(database, name);
    }

    public String sql() {
        return Request.identifier(database) + "." + Request.identifier(table);
    }

    /// Picks this table's rows from a system table, in which `column` holds the names of tables.
    public String filter(String column) {
        return "database = " + DataType.literal(database) + " AND " + column + " = " + DataType.literal(table);
    }

    @Override
    public String toString() {
        return Messages.printable(database + "." + table);
    }
}
