package dev.millrace.cli.command;

import dev.millrace.core.file.FileReadPlan;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.guess.Findings;
import dev.millrace.formats.guess.GuessedInput;
import dev.millrace.formats.infer.InferredColumn;
import dev.millrace.formats.parse.Notation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// Spells what was inferred of an input as options of `copy`, ready to paste into a shell.
final class CopyOptions {
    private CopyOptions() {}

    static String describing(ReadPlan plan) {
        List<String> options = new ArrayList<>();
        if (plan instanceof FileReadPlan files && files.format() instanceof GuessedInput guessed) {
            Findings.Delimited delimited = guessed.findings().delimited();
            if (delimited != null) {
                addDialect(delimited, options);
                guessed.findings().columns().stream()
                        .map(InferredColumn::notation)
                        .forEach(notation -> addNotation(notation, options));
            }
        }
        options.add("--schema "
                + word(plan.schema().fields().stream()
                        .map(field -> name(field.name()) + " " + field.typeName())
                        .collect(Collectors.joining(", "))));
        return options.stream().distinct().collect(Collectors.joining(" \\\n"));
    }

    private static void addDialect(Findings.Delimited found, List<String> options) {
        CsvDialect dialect = found.dialect();
        options.add("--delimiter " + word(dialect.delimiter().equals("\t") ? "\\t" : dialect.delimiter()));
        options.add("--quote " + word(dialect.quote()));
        if (!dialect.escape().isEmpty()) {
            options.add("--escape " + word(dialect.escape()));
        }
        if (found.nullText() != null) {
            options.add("--null " + word(found.nullText()));
        }
        if (found.skipLines() > 0) {
            options.add("--skip-lines " + found.skipLines());
        }
        options.add(found.header() ? "--header" : "--no-header");
    }

    private static void addNotation(Notation notation, List<String> options) {
        if (notation.numbers() != Notation.Numbers.PLAIN) {
            options.add("--decimal-mark " + (notation.numbers() == Notation.Numbers.GROUPED ? "." : ","));
        }
        if (notation.dates() != Notation.DateOrder.YEAR_FIRST) {
            options.add("--date-order " + (notation.dates() == Notation.DateOrder.DAY_FIRST ? "dmy" : "mdy"));
        }
    }

    private static String name(String column) {
        return column.matches("[A-Za-z_]\\w*") ? column : "`" + column.replaceAll("[`\\\\]", "\\\\$0") + "`";
    }

    /// The text as one word of a shell's command line.
    static String word(String text) {
        return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
