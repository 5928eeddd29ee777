package dev.millrace.sql.table;

import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Statement;
import java.util.List;
import java.util.function.Supplier;

/// A table of a warehouse. The warehouse matches the columns by name.
public record WarehouseTable(Sink sink, Supplier<Source> source, Position at) implements Table {
    @Override
    public List<Statement.ColumnDefinition> columns() {
        return List.of();
    }

    @Override
    public Contents read(JobContext context) {
        return Contents.Scanned.of(at.blame(source).plan(context));
    }
}
