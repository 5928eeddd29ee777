package dev.millrace.sql.format;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.csv.read.CsvInput;
import dev.millrace.formats.csv.write.CsvOutput;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Applies the settings to a format that is read.
record Readers(FormatName format, FormatSettings settings) {
    InputFormat input(@Nullable Schema schema) {
        return switch (format.family()) {
            case CSV, TSV, TSV_RAW -> delimited(schema);
            default ->
                throw new UsageException(
                        "the format " + format.name() + " cannot be read; use CSV, TSV or JSONEachRow");
        };
    }

    private CsvInput delimited(@Nullable Schema schema) {
        boolean ragged = settings.isOn(pick(
                Setting.INPUT_FORMAT_CSV_ALLOW_VARIABLE_NUMBER_OF_COLUMNS,
                Setting.INPUT_FORMAT_TSV_ALLOW_VARIABLE_NUMBER_OF_COLUMNS));
        int skipped = settings.count(
                pick(Setting.INPUT_FORMAT_CSV_SKIP_FIRST_LINES, Setting.INPUT_FORMAT_TSV_SKIP_FIRST_LINES));
        boolean emptyIsNull = settings.isOn(
                pick(Setting.INPUT_FORMAT_CSV_EMPTY_AS_DEFAULT, Setting.INPUT_FORMAT_TSV_EMPTY_AS_DEFAULT));
        return new CsvInput(
                schema,
                dialect(),
                new CsvInput.Layout(skipped + ignoredHeaderLines(), header(), ragged, ragged, isCsv()),
                new CsvInput.Nulls(
                        settings.text(
                                pick(Setting.FORMAT_CSV_NULL_REPRESENTATION, Setting.FORMAT_TSV_NULL_REPRESENTATION)),
                        false,
                        emptyIsNull,
                        true),
                Map.of(),
                advice());
    }

    private CsvDialect dialect() {
        if (!isCsv()) {
            return format.family() == FormatName.Family.TSV
                    ? CsvDialect.TAB_SEPARATED
                    : CsvDialect.RFC_4180.with("\t", "", "");
        }
        return new CsvDialect(
                settings.text(Setting.FORMAT_CSV_DELIMITER),
                settings.isOn(Setting.FORMAT_CSV_ALLOW_DOUBLE_QUOTES) ? "\"" : "",
                "",
                false,
                CsvDialect.LineEnd.ANY,
                "",
                settings.isOn(Setting.INPUT_FORMAT_CSV_TRIM_WHITESPACES),
                false,
                Integer.MAX_VALUE);
    }

    private CsvInput.Header header() {
        if (ignoredHeaderLines() > 0) {
            return CsvInput.Header.NONE;
        }
        return switch (format.header()) {
            case NONE -> settings.isOn(detection()) ? CsvInput.Header.DETECT : CsvInput.Header.NONE;
            case NAMES -> CsvInput.Header.NAMES;
            case NAMES_AND_TYPES -> CsvInput.Header.NAMES_AND_TYPES;
        };
    }

    private int ignoredHeaderLines() {
        return settings.isOn(Setting.INPUT_FORMAT_WITH_NAMES_USE_HEADER)
                ? 0
                : switch (format.header()) {
                    case NONE -> 0;
                    case NAMES -> 1;
                    case NAMES_AND_TYPES -> 2;
                };
    }

    private Map<CsvInput.Option, String> advice() {
        String plain = "the format " + format.name().replaceFirst("WithNames.*", "");
        String ragged = on(pick(
                Setting.INPUT_FORMAT_CSV_ALLOW_VARIABLE_NUMBER_OF_COLUMNS,
                Setting.INPUT_FORMAT_TSV_ALLOW_VARIABLE_NUMBER_OF_COLUMNS));
        return Map.of(
                CsvInput.Option.DELIMITER,
                (isCsv() ? "" : "the format CSV and ") + Setting.FORMAT_CSV_DELIMITER,
                CsvInput.Option.NULL_TEXT,
                pick(Setting.FORMAT_CSV_NULL_REPRESENTATION, Setting.FORMAT_TSV_NULL_REPRESENTATION)
                        .toString(),
                CsvInput.Option.SKIP_LINES,
                pick(Setting.INPUT_FORMAT_CSV_SKIP_FIRST_LINES, Setting.INPUT_FORMAT_TSV_SKIP_FIRST_LINES)
                        .toString(),
                CsvInput.Option.HEADER,
                plain + "WithNames and " + Setting.INPUT_FORMAT_WITH_NAMES_USE_HEADER + " = 0",
                CsvInput.Option.NO_HEADER,
                format.header() == CsvOutput.Header.NONE ? detection() + " = 0" : plain,
                CsvInput.Option.OPTIONAL_COLUMNS,
                ragged,
                CsvInput.Option.EXTRA_COLUMNS,
                ragged,
                CsvInput.Option.SCHEMA,
                "the structure");
    }

    private Setting detection() {
        return pick(Setting.INPUT_FORMAT_CSV_DETECT_HEADER, Setting.INPUT_FORMAT_TSV_DETECT_HEADER);
    }

    private static String on(Setting setting) {
        return setting + " = 1";
    }

    private Setting pick(Setting csv, Setting tsv) {
        return isCsv() ? csv : tsv;
    }

    private boolean isCsv() {
        return format.family() == FormatName.Family.CSV;
    }
}
