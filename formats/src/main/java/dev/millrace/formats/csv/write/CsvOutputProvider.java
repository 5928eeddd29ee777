package dev.millrace.formats.csv.write;

import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.format.OutputFormatProvider;
import dev.millrace.formats.print.ValueStyle;
import java.util.List;

/// Registers `csv`, `tsv` and ClickHouse's spellings of both.
public final class CsvOutputProvider implements OutputFormatProvider {
    @Override
    public List<String> names() {
        return List.of(
                "csv",
                "tsv",
                "CSV",
                "CSVWithNames",
                "CSVWithNamesAndTypes",
                "TSV",
                "TSVWithNames",
                "TSVWithNamesAndTypes",
                "TabSeparated",
                "TabSeparatedWithNames",
                "TabSeparatedWithNamesAndTypes");
    }

    @Override
    public OutputFormat output(String name) {
        return switch (name) {
            case "csv" -> commas(CsvOutput.Quoting.PORTABLE, "", CsvOutput.Header.NAMES, ValueStyle.STANDARD);
            case "tsv" -> tabs(CsvOutput.Header.NAMES, ValueStyle.STANDARD);
            default ->
                name.startsWith("CSV")
                        ? commas(CsvOutput.Quoting.TEXT, "\\N", header(name), ValueStyle.CLICKHOUSE)
                        : tabs(header(name), ValueStyle.CLICKHOUSE);
        };
    }

    private static CsvOutput.Header header(String name) {
        if (name.endsWith("WithNamesAndTypes")) {
            return CsvOutput.Header.NAMES_AND_TYPES;
        }
        return name.endsWith("WithNames") ? CsvOutput.Header.NAMES : CsvOutput.Header.NONE;
    }

    private static CsvOutput commas(
            CsvOutput.Quoting quoting, String nullText, CsvOutput.Header header, ValueStyle values) {
        return new CsvOutput(",", quoting, "\"", "\"", nullText, "\n", null, header, values);
    }

    private static CsvOutput tabs(CsvOutput.Header header, ValueStyle values) {
        return new CsvOutput(
                "\t", CsvOutput.Quoting.BACKSLASH_SEQUENCES, "\"", "\\", "\\N", "\n", null, header, values);
    }
}
