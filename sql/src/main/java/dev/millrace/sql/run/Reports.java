package dev.millrace.sql.run;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.job.Input;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.sql.catalog.Definition;
import dev.millrace.sql.format.SqlFormats;
import dev.millrace.sql.query.QueryOptions;
import dev.millrace.sql.query.Relation;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.syntax.Redactor;
import dev.millrace.sql.syntax.Statement;
import dev.millrace.sql.table.Contents;
import dev.millrace.sql.table.Table;
import dev.millrace.sql.table.Tables;
import dev.millrace.sql.table.TextRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// The answers to `DESCRIBE`, `SHOW` and `EXPLAIN`.
final class Reports {
    private static final List<String> DESCRIPTION = List.of(
            "name", "type", "default_type", "default_expression", "comment", "codec_expression", "ttl_expression");
    private static final int MAX_INPUTS_NAMED = 10;

    private Reports() {}

    static Source describe(From rows, Scope scope) {
        List<Statement.ColumnDefinition> columns;
        if (rows instanceof From.Derived derived) {
            columns = Definitions.columnsOf(scope.translate(derived.query(), null, QueryOptions.Composites.NATIVE));
        } else {
            Table table = scope.open(rows, null);
            columns = table.columns().isEmpty()
                    ? Definitions.columnsOf(scope.read(table).columns())
                    : table.columns();
        }
        return new TextRows(
                DESCRIPTION,
                columns.stream()
                        .map(column -> List.of(
                                column.name(),
                                column.type().toString(),
                                column.fallback() == null ? "" : "DEFAULT",
                                column.fallback() == null
                                        ? ""
                                        : column.fallback().text(),
                                requireNonNullElse(column.comment(), ""),
                                "",
                                ""))
                        .toList());
    }

    static Source show(Statement.Show show, Scope scope) {
        Predicate<String> wanted = like(requireNonNullElse(show.like(), "%"));
        Tables tables = scope.tables();
        return switch (show.what()) {
            case TABLES ->
                TextRows.of(
                        "name",
                        tables.names(requireNonNullElse(show.database(), tables.database())).stream()
                                .filter(wanted)
                                .toList());
            case DATABASES ->
                TextRows.of(
                        "name",
                        tables.catalog().databases().stream().filter(wanted).toList());
            case SETTINGS ->
                new TextRows(
                        List.of("name", "value"),
                        scope.settings().values().entrySet().stream()
                                .filter(setting -> wanted.test(setting.getKey()))
                                .map(setting -> List.of(setting.getKey(), setting.getValue()))
                                .toList());
        };
    }

    private static Predicate<String> like(String pattern) {
        String regex = Pattern.compile("(?s)\\\\.|.")
                .matcher(pattern)
                .results()
                .map(piece -> switch (piece.group()) {
                    case "%" -> ".*";
                    case "_" -> ".";
                    default -> Pattern.quote(piece.group().replaceFirst("^\\\\(?=.)", ""));
                })
                .collect(Collectors.joining());
        return Pattern.compile(regex, Pattern.DOTALL).asMatchPredicate();
    }

    static Source showCreate(Definition table) {
        return TextRows.of("statement", List.of(Redactor.redact(table.toSql(), SqlFormats::isFormat)));
    }

    /// Tells which objects a query reads and what runs it. Nothing is written.
    static Source explain(Statement statement, Scope scope) {
        List<String> lines = new ArrayList<>();
        List<Relation.Column> targets = null;
        Query query;
        if (statement instanceof Statement.Insert insert) {
            if (!(insert.rows() instanceof Statement.Rows.Computed(Query rows))) {
                throw insert.target().at().error("EXPLAIN takes an INSERT with SELECT or VALUES");
            }
            List<Statement.ColumnDefinition> filled = new Insertion(
                            scope.open(insert.target(), insert.partitionBy()), scope)
                    .named(insert.columns(), insert.target().at());
            targets = filled.isEmpty() ? null : Contents.columnsOf(filled);
            query = rows;
        } else {
            query = ((Statement.Select) statement).query();
        }
        Optional<ReadPlan> moved = Selection.move(query, targets, scope);
        if (moved.isPresent()) {
            lines.add("Copy, without DuckDB, the columns "
                    + String.join(", ", moved.get().schema().names()));
            lines.addAll(reads(moved.get().inputs()));
        } else {
            String sql = scope.translate(query, targets, QueryOptions.Composites.NATIVE)
                    .sql();
            lines.addAll(reads(scope.scannedInputs()));
            lines.add("Run in DuckDB:");
            scope.database()
                    .rows("EXPLAIN " + sql, scope.context())
                    .forEach(row ->
                            lines.addAll(String.valueOf(row.getLast()).lines().toList()));
        }
        return TextRows.of("explain", lines);
    }

    private static List<String> reads(List<Input> inputs) {
        List<String> lines = new ArrayList<>();
        inputs.stream()
                .limit(MAX_INPUTS_NAMED)
                .forEach(input -> lines.add(
                        "Read " + input.name() + (input.bytes() < 0 ? "" : " (" + input.bytes() + " bytes)")));
        if (inputs.size() > MAX_INPUTS_NAMED) {
            lines.add("Read " + (inputs.size() - MAX_INPUTS_NAMED) + " more");
        }
        return lines;
    }
}
