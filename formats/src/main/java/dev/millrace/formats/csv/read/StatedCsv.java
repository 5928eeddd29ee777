package dev.millrace.formats.csv.read;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.formats.csv.CsvDialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// `csv`, `tsv` and ClickHouse's names for them, as the name and the options of the command line describe them.
public final class StatedCsv {
    private static final String STANDARD_NULL = "\\N";
    private static final Map<CsvInput.Option, String> FLAGS = Map.of(
            CsvInput.Option.DELIMITER, "--delimiter",
            CsvInput.Option.QUOTE, "--quote",
            CsvInput.Option.ESCAPE, "--escape",
            CsvInput.Option.NULL_TEXT, "--null",
            CsvInput.Option.SKIP_LINES, "--skip-lines",
            CsvInput.Option.HEADER, "--header",
            CsvInput.Option.NO_HEADER, "--no-header",
            CsvInput.Option.CHARSET, "--charset",
            CsvInput.Option.SCHEMA, "--schema");

    private StatedCsv() {}

    public static List<String> names() {
        List<String> names = new ArrayList<>(List.of("csv", "tsv"));
        for (String family : List.of("CSV", "TSV", "TabSeparated")) {
            names.addAll(List.of(family, family.concat("WithNames"), family.concat("WithNamesAndTypes")));
        }
        return names;
    }

    public static CsvInput of(String name, ReadOptions options) {
        CsvDialect base = name.regionMatches(true, 0, "csv", 0, 3) ? CsvDialect.RFC_4180 : CsvDialect.TAB_SEPARATED;
        CsvDialect dialect = base.with(
                requireNonNullElse(options.delimiter(), base.delimiter()),
                requireNonNullElse(options.quote(), base.quote()),
                requireNonNullElse(options.escape(), base.escape()));
        if (base.backslashSequences()
                && options.escape() != null
                && !options.escape().equals("\\")) {
            dialect = CsvDialect.RFC_4180.with(dialect.delimiter(), dialect.quote(), dialect.escape());
        }
        return of(name, options, dialect);
    }

    /// The same in a dialect that has been found by other means.
    public static CsvInput of(String name, ReadOptions options, CsvDialect dialect) {
        String nullText = options.nullText();
        // Without quotes, only the spelling of null can tell it from the empty string.
        boolean bareEmpty = nullText == null && !dialect.backslashSequences();
        boolean verbatim = options.allText() && bareEmpty && !name.startsWith("CSV");
        return new CsvInput(
                options.schema(),
                dialect,
                new CsvInput.Layout(
                        requireNonNullElse(options.skipLines(), 0), header(name, options.header()), false, false, true),
                new CsvInput.Nulls(nullText != null || verbatim ? nullText : STANDARD_NULL, false, bareEmpty, true),
                Map.of(),
                FLAGS);
    }

    private static CsvInput.Header header(String format, @Nullable Boolean stated) {
        if (format.contains("WithNames")) {
            if (Boolean.FALSE.equals(stated)) {
                throw new UsageException("--no-header contradicts the format " + format);
            }
            return format.endsWith("AndTypes") ? CsvInput.Header.NAMES_AND_TYPES : CsvInput.Header.NAMES;
        }
        return stated == null ? CsvInput.Header.DETECT : stated ? CsvInput.Header.PRESENT : CsvInput.Header.NONE;
    }
}
