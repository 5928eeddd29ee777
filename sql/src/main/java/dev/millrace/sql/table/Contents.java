package dev.millrace.sql.table;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.job.Projection;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.table.FileTable;
import dev.millrace.core.type.Field;
import dev.millrace.sql.duck.Database;
import dev.millrace.sql.duck.Scan;
import dev.millrace.sql.query.Relation;
import dev.millrace.sql.syntax.Parser;
import dev.millrace.sql.syntax.Statement;
import dev.millrace.sql.type.SqlType;
import java.util.List;
import java.util.stream.Collectors;

/// The rows of a table, ready for a query.
public sealed interface Contents {
    List<Relation.Column> columns();

    /// Rows that millrace reads itself.
    ///
    /// @param plan has one field for each column
    record Scanned(List<Relation.Column> columns, ReadPlan plan) implements Contents {
        /// Takes the columns from the plan's schema.
        public static Scanned of(ReadPlan plan) {
            return new Scanned(
                    plan.schema().fields().stream()
                            .map(field -> new Relation.Column(field.name(), typeOf(field), false, false))
                            .toList(),
                    plan);
        }
    }

    /// Rows of files, of which a query may need only some.
    ///
    /// @param order for each column, its index in `files`
    record InFiles(List<Relation.Column> columns, FileTable files, List<Integer> order) implements Contents {
        public ReadPlan plan(FileTable chosen) {
            return new Projection(chosen, order);
        }

        /// The indexes of the objects that pass a condition on their own columns. It reads none of them.
        public List<Integer> objectsWhere(String condition, Database database, JobContext context) {
            ReadPlan objects = files.objects();
            List<String> names = columns.stream().map(Relation.Column::name).toList();
            String header = objects.schema().names().stream()
                    .skip(1)
                    .map(name -> ", c" + names.indexOf(name))
                    .collect(Collectors.joining());
            try (Scan scan = database.scan(objects)) {
                String sql =
                        "SELECT object FROM " + scan.from() + " AS objects(object" + header + ") WHERE " + condition;
                return database.rows(sql, context).stream()
                        .map(row -> Math.toIntExact((Long) requireNonNull(row.getFirst())))
                        .toList();
            }
        }
    }

    /// Rows in a file of DuckDB's.
    record Stored(List<Relation.Column> columns, LocalTable table) implements Contents {}

    /// @param from an item for DuckDB's `FROM`
    record Computed(List<Relation.Column> columns, String from) implements Contents {}

    static SqlType typeOf(Field field) {
        return field.declared() == null
                ? SqlType.of(field)
                : Parser.type(field.declared().name());
    }

    static List<Relation.Column> columnsOf(List<Statement.ColumnDefinition> columns) {
        return columns.stream()
                .map(column -> new Relation.Column(column.name(), column.type(), false, false))
                .toList();
    }
}
