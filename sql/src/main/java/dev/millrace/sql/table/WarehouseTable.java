package dev.millrace.sql.table;

import dev.millrace.core.job.Sink;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Statement;
import java.util.List;

/// A table of a warehouse, which can only be written. The warehouse matches the columns by name.
public record WarehouseTable(Sink sink, Position at) implements Table {
    @Override
    public List<Statement.ColumnDefinition> columns() {
        return List.of();
    }

    @Override
    public Contents read(JobContext context) {
        throw at.error("a warehouse cannot be read, only written with INSERT INTO FUNCTION");
    }
}
