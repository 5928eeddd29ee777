package dev.millrace.sql.table;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.sql.syntax.Statement;
import java.util.List;

/// An engine or a table function with its arguments.
public sealed interface Table permits LocalTable, ExternalTable, WarehouseTable, GivenTable {
    /// Those that an insert fills; empty if they are left to the rows.
    List<Statement.ColumnDefinition> columns();

    /// Finds the rows, and pins the objects that hold them.
    Contents read(JobContext context);
}
