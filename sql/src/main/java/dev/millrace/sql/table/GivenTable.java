package dev.millrace.sql.table;

import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.query.Relation;
import dev.millrace.sql.syntax.Statement;
import dev.millrace.sql.type.SqlType;
import java.util.List;
import java.util.function.Function;

/// Rows that can only be read, such as those of `numbers` or of a log.
public record GivenTable(Function<JobContext, Contents> rows) implements Table {
    public static GivenTable of(Source source) {
        return new GivenTable(context -> Contents.Scanned.of(source.plan(context)));
    }

    /// So many numbers from `first` on.
    static GivenTable numbers(String column, SqlType type, long first, long count, long step) {
        String from = "(SELECT range::" + Sql.type(type) + " AS c0 FROM range(" + first + ", " + (first + count) + ", "
                + step + "))";
        return new GivenTable(
                _ -> new Contents.Computed(List.of(new Relation.Column(column, type, false, false)), from));
    }

    @Override
    public List<Statement.ColumnDefinition> columns() {
        return List.of();
    }

    @Override
    public Contents read(JobContext context) {
        return rows.apply(context);
    }
}
