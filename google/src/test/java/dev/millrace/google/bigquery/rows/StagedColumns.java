package dev.millrace.google.bigquery.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.JobException;
import dev.millrace.core.type.Schema;
import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;
import java.io.IOException;
import java.util.List;

/// Stages one column for a column of BigQuery, and reads it back.
abstract class StagedColumns {
    static final Conversion LENIENT_TEXT = new Conversion(null, null, true, true);
    static final TableColumn RECORD = new TableColumn(
            "c",
            ColumnType.RECORD,
            TableColumn.Mode.NULLABLE,
            TableColumn.Limits.NONE,
            List.of(
                    column("n", "INTEGER"),
                    column("f", "FLOAT"),
                    column("d", "NUMERIC(5,2)"),
                    column("s", "STRING"),
                    column("t", "TIMESTAMP"),
                    column("b", "BYTES(2)"),
                    column("j", "JSON"),
                    inMode(column("list", "INTEGER"), TableColumn.Mode.REPEATED)));

    /// Reads a type such as `STRING(3)` or `NUMERIC(5,2)`.
    static TableColumn column(String name, String declaration) {
        String[] parts = declaration.split("[(,)]");
        ColumnType type = ColumnType.valueOf(parts[0]);
        Long first = parts.length > 1 ? Long.valueOf(parts[1]) : null;
        Long second = parts.length > 2 ? Long.valueOf(parts[2]) : null;
        var limits = parts[0].endsWith("NUMERIC")
                ? new TableColumn.Limits(first, second, null)
                : new TableColumn.Limits(null, null, first);
        return new TableColumn(name, type, TableColumn.Mode.NULLABLE, limits, List.of());
    }

    static TableColumn inMode(TableColumn column, TableColumn.Mode mode) {
        return new TableColumn(column.name(), column.type(), mode, column.limits(), column.fields());
    }

    static Batch batch(String type, String... values) {
        return StagedFiles.batch(Schema.parse("c Nullable(" + type + ")"), values);
    }

    /// Loads the target beside a second column, so that null is no blank line.
    static List<String> load(Batch batch, TableColumn target, Conversion conversion, SourceFormat format)
            throws IOException {
        var mappings = List.of(
                new Mapping(0, target, conversion), new Mapping(0, column("other", "STRING"), Conversion.STANDARD));
        return StagedFiles.read(StagedFiles.write(batch, mappings, format), target, format);
    }

    static String text(Batch batch, TableColumn target, Conversion conversion, SourceFormat format) {
        return new String(StagedFiles.write(batch, List.of(new Mapping(0, target, conversion)), format), UTF_8);
    }

    /// An expectation that starts with `!` is a part of the error.
    static void expectInEachFormat(String source, String value, String target, Conversion conversion, String expected)
            throws IOException {
        Batch batch = batch(source, value, null, value);
        for (SourceFormat format : SourceFormat.values()) {
            if (expected.startsWith("!")) {
                assertThatThrownBy(() -> load(batch, column("c", target), conversion, format), "%s", format)
                        .isInstanceOf(JobException.class)
                        .hasMessageContainingAll("column 'c'", expected.substring(1));
            } else {
                assertThat(load(batch, column("c", target), conversion, format))
                        .as("%s", format)
                        .containsExactly(expected, null, expected);
            }
        }
    }
}
