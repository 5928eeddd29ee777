package dev.millrace.formats.guess;

import dev.millrace.core.format.ReadOptions;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.csv.read.SampleRecord;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Tells the two kinds of `.tsv` apart. A database writes backslash sequences and no quotes; a spreadsheet writes
/// quotes, and its backslashes are data.
///
/// @param unseen which of a quote and a backslash no sample had, so that it is not known what they would mean
/// @param doubtful a text whose backslash could be either
record TabStyle(CsvDialect dialect, String unseen, @Nullable String doubtful) {
    private static final CsvDialect SPREADSHEET = CsvDialect.RFC_4180.with("\t", "\"", "");
    private static final CsvDialect VERBATIM = CsvDialect.RFC_4180.with("\t", "", "");

    /// @param found the dialect that fits best, of those without sequences
    static TabStyle of(CsvDialect found, ReadOptions stated, List<Excerpt> excerpts) {
        var backslashes = new Backslashes();
        excerpts.forEach(excerpt -> backslashes.see(excerpt.text()));
        Backslashes.Meaning meaning = stated.escape() == null
                ? backslashes.meaning()
                : stated.escape().equals("\\") ? Backslashes.Meaning.SEQUENCES : Backslashes.Meaning.DATA;
        List<Excerpt> quoting = excerpts.stream().filter(TabStyle::opensQuote).toList();
        boolean quotesOpen = stated.quote() == null;
        boolean quoted = meaning != Backslashes.Meaning.SEQUENCES
                && (found.quote().equals("'")
                        || quoting.stream()
                                .anyMatch(excerpt -> needsQuotes(Fit.of(SPREADSHEET, excerpt, Integer.MAX_VALUE))));
        if (quotesOpen && quoted) {
            return new TabStyle(found.quote().isEmpty() ? SPREADSHEET : found, "", null);
        }
        String quote = quotesOpen && quoting.isEmpty() ? "\"" : "";
        return switch (meaning) {
            case UNSEEN -> new TabStyle(CsvDialect.TAB_SEPARATED, quote.concat("\\"), null);
            case EITHER -> new TabStyle(CsvDialect.TAB_SEPARATED, "", backslashes.example());
            case SEQUENCES -> new TabStyle(CsvDialect.TAB_SEPARATED, "", null);
            case DATA -> new TabStyle(quote.isEmpty() || stated.escape() != null ? VERBATIM : SPREADSHEET, "", null);
        };
    }

    private static boolean opensQuote(Excerpt excerpt) {
        String text = excerpt.text();
        return text.startsWith("\"") || text.contains("\t\"") || text.contains("\n\"") || text.contains("\r\"");
    }

    /// Whether quotes are there for a reason: around what would otherwise be syntax, or around all of a column.
    static boolean needsQuotes(Fit fit) {
        List<SampleRecord> rows = fit.records().stream()
                .filter(record -> record.width() == fit.width())
                .toList();
        boolean guarding = rows.stream()
                .flatMap(record -> record.cells().stream())
                .anyMatch(cell -> cell.quoted() && cell.text().chars().anyMatch(c -> "\t\n\r\",;".indexOf(c) >= 0));
        return guarding
                || (rows.size() > 1 && rows.getFirst().cells().stream().allMatch(SampleRecord.Cell::quoted))
                || IntStream.range(0, rows.size() > 2 ? fit.width() : 0)
                        .anyMatch(field -> rows.stream()
                                .skip(1)
                                .allMatch(row -> row.cells().get(field).quoted()));
    }
}
