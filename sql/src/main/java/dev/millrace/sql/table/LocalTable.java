package dev.millrace.sql.table;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.sql.catalog.Definition;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.Statement;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// A `MergeTree` or `Memory` table. Its rows are one table in a DuckDB file of their own, with columns `c0`, `c1`, ...
public record LocalTable(Definition definition, Path file) implements Table {
    @Override
    public List<Statement.ColumnDefinition> columns() {
        return definition.columns();
    }

    @Override
    public Contents read(JobContext context) {
        return new Contents.Stored(Contents.columnsOf(columns()), this);
    }

    /// What the file is attached as.
    public String alias() {
        return "t" + definition.storage().replace("-", "");
    }

    /// The table in DuckDB's SQL.
    public String rows() {
        return alias() + ".main.data";
    }

    /// The keys by which each insert's rows are sorted.
    public List<Expr> sortKeys() {
        return Stream.of(definition.engine().partitionBy(), definition.engine().orderBy())
                .flatMap(Stream::ofNullable)
                .flatMap(key -> Keys.of(key.value()).stream())
                .toList();
    }
}
