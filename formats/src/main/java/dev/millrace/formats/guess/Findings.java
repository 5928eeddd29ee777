package dev.millrace.formats.guess;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.infer.InferredColumn;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// What was stated or inferred of an input, as plain data.
///
/// @param delimited null for JSON
/// @param nullWords those that were seen to stand for missing numbers, dates or booleans
public record Findings(@Nullable Delimited delimited, List<InferredColumn> columns, Set<String> nullWords)
        implements Serializable {
    private static final int MAX_COLUMNS_SHOWN = 30;

    /// The form of delimited text.
    ///
    /// @param skipLines the lines above the header, or above the rows if there is none, in the first object
    /// @param nullText a word that is null in every column
    public record Delimited(
            CsvDialect dialect,
            int skipLines,
            boolean header,
            @Nullable String nullText) implements Serializable {

        List<String> describe() {
            List<String> parts = new ArrayList<>();
            parts.add("delimiter " + Messages.quote(dialect.delimiter()) + (dialect.trim() ? " and a space" : ""));
            parts.add(dialect.quote().isEmpty() ? "no quote" : "quote " + Messages.quote(dialect.quote()));
            if (!dialect.escape().isEmpty() || dialect.backslashSequences()) {
                parts.add(
                        dialect.backslashSequences()
                                ? "backslash sequences"
                                : "escape " + Messages.quote(dialect.escape()));
            }
            if (skipLines > 0) {
                parts.add(skipLines + (skipLines == 1 ? " line" : " lines") + " skipped");
            }
            parts.add(header ? "a header" : "no header");
            return parts;
        }
    }

    public Findings {
        columns = List.copyOf(columns);
    }

    public Schema schema() {
        return new Schema(columns.stream().map(InferredColumn::field).toList());
    }

    /// Writes one line of what was found, and one for each column that has two readings.
    void log(Log log) {
        if (!log.isEnabled(Log.Level.WARN)) {
            return;
        }
        List<String> parts = delimited == null ? new ArrayList<>() : delimited.describe();
        nullWords.forEach(word -> parts.add("null " + Messages.quote(word)));
        var shown = new StringJoiner(
                ", ", parts.isEmpty() ? "" : String.join(", ", parts).concat("; "), "");
        columns.stream().limit(MAX_COLUMNS_SHOWN).forEach(column -> shown.add(describe(column)));
        int more = columns.size() - MAX_COLUMNS_SHOWN;
        log.log(Log.Level.INFO, "Inferred: " + shown + (more > 0 ? " and " + more + " more columns" : ""));
        for (InferredColumn column : columns) {
            if (column.doubt() != null) {
                log.log(Log.Level.WARN, explain(column, "The column " + name(column) + " is kept as text"));
            }
        }
    }

    /// For a table with types of its own, which would take one of two readings unasked.
    void refuseDoubts() {
        for (InferredColumn column : columns) {
            if (column.doubt() != null) {
                throw new JobException(explain(column, "the column " + name(column) + " cannot take the table's type"));
            }
        }
    }

    private static String name(InferredColumn column) {
        return Messages.quote(column.field().name());
    }

    private static String explain(InferredColumn doubtful, String outcome) {
        return outcome + ", since values like " + Messages.quote(doubtful.example())
                + " have two readings; choose one with " + doubtful.doubt();
    }

    private static String describe(InferredColumn column) {
        DataType type = column.field().type();
        String written = DataType.isBare(type)
                ? switch (column.notation().numbers()) {
                    case PLAIN -> "";
                    case GROUPED -> " (thousands commas)";
                    case DECIMAL_COMMA -> " (decimal comma)";
                }
                : switch (column.notation().dates()) {
                    case YEAR_FIRST -> "";
                    case DAY_FIRST -> " (day first)";
                    case MONTH_FIRST -> " (month first)";
                };
        return Messages.printable(column.field().name()) + " " + type + written;
    }
}
