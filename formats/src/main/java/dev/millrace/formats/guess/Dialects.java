package dev.millrace.formats.guess;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.CsvDialect;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Finds the delimiter, the quote and the escape, as far as they are not stated, by trying them on samples.
final class Dialects {
    private static final List<String> USUAL_DELIMITERS = List.of("\t", ";", ",", "|", "\001");

    /// These are common within values, so they are taken only for a flawless table with names above typed columns.
    private static final List<String> RARE_DELIMITERS = List.of(" ", ":", "^", "~");

    private static final int WINDOW_BYTES = 16 << 10;
    private static final int MAX_RECORDS = 60;

    /// Enough to confirm what was expected, at little cost to a JVM that has compiled nothing yet.
    static final int FEW_RECORDS = 6;

    private static final int LINES_TO_SEE = 20;
    private static final String SEPARATOR_LINE = "sep=";

    private final ReadOptions stated;
    private final String expected;
    private final Excerpt window;
    private final String text;
    private final int maxRecords;

    /// @param expected the delimiter that the format's name suggests
    private Dialects(ReadOptions stated, String expected, Excerpt head) {
        Excerpt start = head.cut(WINDOW_BYTES);
        this.stated = stated;
        this.expected = expected;
        this.window = start.text().lines().limit(LINES_TO_SEE).count() < LINES_TO_SEE ? head : start;
        this.text = window.text();
        this.maxRecords = startsAsDeclared(stated.schema(), expected, start) ? FEW_RECORDS : MAX_RECORDS;
    }

    private static boolean startsAsDeclared(@Nullable Schema declared, String delimiter, Excerpt start) {
        return declared != null
                && !delimiter.contains("\"")
                && start.records(CsvDialect.RFC_4180.with(delimiter, "\"", ""), 1).stream()
                        .anyMatch(record -> record.width() == declared.size());
    }

    /// @param head the start of the first object, after any lines that are stated to be skipped
    /// @param excerpts all the samples
    static CsvDialect find(ReadOptions stated, String expected, Excerpt head, List<Excerpt> excerpts) {
        var dialects = new Dialects(stated, expected, head);
        Fit fit = dialects.withPadding(dialects.bestFit());
        return stated.escape() == null ? withEscape(fit, excerpts) : fit.dialect();
    }

    private Fit bestFit() {
        String known = stated.delimiter() == null ? announcedDelimiter() : stated.delimiter();
        Schema declared = stated.schema();
        if (known != null || (declared != null && declared.size() == 1)) {
            return quoted(requireNonNullElse(known, expected));
        }
        Fit best = quoted(expected);
        if (declared != null && best.width() == declared.size()) {
            return best;
        }
        double bestScore = best.score();
        for (String delimiter : USUAL_DELIMITERS) {
            if (!delimiter.equals(expected) && isOpen(delimiter)) {
                Fit fit = quoted(delimiter);
                // Cutting at commas is the least telling, since numbers and prose have them too.
                double score = fit.score()
                        + (fit.score() > 0 && best.dialect().delimiter().equals(",") ? 1e-6 : 0);
                if (score > bestScore) {
                    best = fit;
                    bestScore = score;
                }
            }
        }
        return bestScore > 0 ? best : rareFit().orElse(best);
    }

    private Optional<Fit> rareFit() {
        return RARE_DELIMITERS.stream()
                .filter(this::isOpen)
                .map(this::quoted)
                .filter(fit -> fit.width() > 1
                        && fit.regularity(0) == 1
                        && fit.records().size() > 2)
                .filter(fit -> HeaderVotes.of(fit.records(), fit.width()).isConvincing()
                        && (fit.width() > 2 || fit.quotedCells().findAny().isPresent()))
                .findFirst();
    }

    private boolean isOpen(String delimiter) {
        return text.contains(delimiter) && !delimiter.equals(stated.quote()) && !delimiter.equals(stated.escape());
    }

    /// What a first line such as `sep=;` tells a spreadsheet.
    private @Nullable String announcedDelimiter() {
        String line = text.lines().findFirst().orElse("").replace("\"", "");
        return isSeparatorLine(line) && line.length() > SEPARATOR_LINE.length()
                ? line.substring(SEPARATOR_LINE.length())
                : null;
    }

    static boolean isSeparatorLine(String line) {
        return line.length() <= SEPARATOR_LINE.length() + 1
                && line.regionMatches(true, 0, SEPARATOR_LINE, 0, SEPARATOR_LINE.length());
    }

    /// Apostrophes are quotes only if they enclose whole fields, and double quotes enclose none.
    private Fit quoted(String delimiter) {
        Fit usual = tried(delimiter, requireNonNullElse(stated.quote(), delimiter.contains("\"") ? "" : "\""));
        if (stated.quote() != null) {
            return usual;
        }
        if (!delimiter.contains("'")
                && (text.startsWith("'") || text.contains(delimiter + "'") || text.contains("\n'"))) {
            Fit single = tried(delimiter, "'");
            long enclosed = single.quotedCells().count();
            double gain = single.regularity(0) - usual.regularity(0);
            long doubled = usual.quotedCells().count();
            boolean flawless = single.records().stream().noneMatch(record -> record.width() == 0);
            if (gain > 0 ? enclosed > doubled : gain == 0 && flawless && doubled == 0 && enclosed > 1) {
                return single;
            }
        }
        if (delimiter.equals("\t") && usual.regularity(0) < 1 && !TabStyle.needsQuotes(usual)) {
            Fit bare = tried(delimiter, "");
            return bare.regularity(0) > usual.regularity(0) ? bare : usual;
        }
        return usual;
    }

    private Fit tried(String delimiter, String quote) {
        Fit plain = Fit.of(
                CsvDialect.RFC_4180.with(delimiter, quote, requireNonNullElse(stated.escape(), "")),
                window,
                maxRecords);
        if (stated.escape() != null || !mayEscape(plain.dialect(), text)) {
            return plain;
        }
        Fit escaped = Fit.of(plain.dialect().with(delimiter, quote, "\\"), window, maxRecords);
        return escaped.regularity(0) > plain.regularity(0) ? escaped : plain;
    }

    /// Whether the text has a backslash before a quote, to which the dialect gives no meaning.
    static boolean mayEscape(CsvDialect dialect, String text) {
        return !dialect.quote().isEmpty()
                && dialect.escape().isEmpty()
                && !dialect.delimiter().contains("\\")
                && text.contains("\\".concat(dialect.quote()));
    }

    /// A space after every delimiter, from the first line on, belongs to the delimiter.
    private Fit withPadding(Fit fit) {
        CsvDialect dialect = fit.dialect();
        // Text that was asked for as such is left as it is, unless the space would hide its quotes.
        String padding = stated.allText() || stated.schema() != null ? " \"" : " ";
        if (stated.delimiter() != null || !text.contains(dialect.delimiter().concat(padding))) {
            return fit;
        }
        Fit trimmed = Fit.of(dialect.trimming(), window, maxRecords);
        long padded = fit.records().stream()
                .filter(record -> record.width() > 1
                        && record.cells().subList(1, Math.min(record.width(), 3)).stream()
                                .allMatch(cell -> cell.start() == cell.end() || cell.data()[cell.start()] == ' '))
                .count();
        return padded == fit.records().size() && trimmed.regularity(0) >= fit.regularity(0) ? trimmed : fit;
    }

    /// An escaped quote may come too late for the first records to show it.
    private static CsvDialect withEscape(Fit fit, List<Excerpt> excerpts) {
        CsvDialect plain = fit.dialect();
        long gain = 0;
        for (Excerpt excerpt : excerpts) {
            if (mayEscape(plain, excerpt.text())) {
                gain += faults(plain, excerpt, fit.width())
                        - faults(plain.with(plain.delimiter(), plain.quote(), "\\"), excerpt, fit.width());
            }
        }
        return gain > 0 ? plain.with(plain.delimiter(), plain.quote(), "\\") : plain;
    }

    private static long faults(CsvDialect dialect, Excerpt excerpt, int width) {
        return excerpt.records(dialect, Integer.MAX_VALUE).stream()
                .skip(1)
                .filter(record -> record.width() != width)
                .count();
    }
}
