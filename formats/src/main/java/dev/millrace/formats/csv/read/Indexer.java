package dev.millrace.formats.csv.read;

import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.scan.Kernel;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Indexes records by masks where it can, and one by one where it must. An unusual record costs about its own time:
/// the window shrinks around it and grows again afterwards.
final class Indexer {
    private static final int MIN_WINDOW_BYTES = 512;
    private static final int MAX_PLAIN_RUN = 64;
    private static final int OPEN_QUOTE_BYTES = 2048;

    /// The rows that a stray quote has run over all come in one batch, so there is a limit on their fields.
    static final int MAX_FIELDS_TO_RECOVER = 4_000_000;

    /// A guess stands once this many records in a row have the right number of fields.
    private static final int RECORDS_TO_TRUST = 2;

    private final PlainScanner plain;
    private final @Nullable MaskScanner masked;
    private final Supplier<@Nullable Kernel> kernels;
    private final CsvDialect dialect;
    private @Nullable Recovery recovery;
    private int windowBytes = MIN_WINDOW_BYTES;
    private int plainRun = 1;

    /// @param kernels gives the kernel to use now; null leaves all to the plain scanner
    Indexer(Syntax syntax, Supplier<@Nullable Kernel> kernels) {
        this.plain = new PlainScanner(syntax);
        this.masked = syntax.isSingleByte() ? new MaskScanner(syntax) : null;
        this.kernels = kernels;
        this.dialect = syntax.dialect;
    }

    /// Sets whether a malformed record is passed over as a gap, rather than ending the run.
    void skipMalformed(boolean skips) {
        recovery = !skips ? null : recovery == null ? new Recovery(dialect) : recovery;
    }

    /// Extends the run until it reaches or passes `stop`, or meets a record that is faulty or cut off by `limit`.
    ///
    /// @param last whether the input ends at `limit`
    void extend(Records run, Shape shape, byte[] data, int stop, int limit, boolean last) {
        while (run.end < stop && !run.faulty) {
            run.markEnd();
            for (int left = scanWindow(run, shape, data, stop); left > 0 && run.end < stop; left--) {
                if (!scanOne(run, shape, data, limit, last)) {
                    return;
                }
            }
        }
    }

    /// Returns how many records the plain scanner should take next.
    private int scanWindow(Records run, Shape shape, byte[] data, int stop) {
        Kernel kernel = kernels.get();
        if (masked == null || kernel == null || stop - run.end < 2) {
            return MAX_PLAIN_RUN;
        }
        int from = run.end;
        int to = Math.min(stop, from + windowBytes);
        run.end = masked.scan(kernel, data, from, to, shape.width(), run.cells);
        run.lines += masked.lines();
        int taken = run.end - from;
        if (masked.metUnusual()) {
            windowBytes = Math.clamp(2L * taken, MIN_WINDOW_BYTES, MaskScanner.MAX_WINDOW_BYTES);
            plainRun = taken > 0 ? 1 : Math.min(2 * plainRun, MAX_PLAIN_RUN);
            return plainRun;
        }
        boolean cannotGrow = to == stop || (taken == 0 && windowBytes == MaskScanner.MAX_WINDOW_BYTES);
        windowBytes = Math.min(2 * windowBytes, MaskScanner.MAX_WINDOW_BYTES);
        // Masks would go through another window before they gave up on a quote that is left open.
        boolean leftOpen = recovery != null && to - run.end > OPEN_QUOTE_BYTES && masked.endedInQuotes();
        return cannotGrow || leftOpen ? 1 : 0;
    }

    private boolean scanOne(Records run, Shape shape, byte[] data, int limit, boolean last) {
        PlainScanner.Outcome outcome = plain.scan(data, run.end, limit, last);
        if (shape.isRecord(outcome) && shape.accepts(plain.fieldCount())) {
            append(plain.fields(), shape.width(), run.cells);
        } else if (!outcome.isFiller()) {
            if (outcome == PlainScanner.Outcome.INCOMPLETE) {
                return false;
            }
            if (recovery == null || runsOverTooMuch(outcome, shape, data)) {
                run.faulty = true;
                return false;
            }
            return skip(run, data, recovery.end(shape, plain, outcome, data, run.end, limit, last));
        }
        run.lines += plain.lines(run.end);
        run.end = plain.position();
        return true;
    }

    private boolean runsOverTooMuch(PlainScanner.Outcome outcome, Shape shape, byte[] data) {
        int maxLines = MAX_FIELDS_TO_RECOVER / shape.width();
        int from = plain.fieldStart();
        return (outcome == PlainScanner.Outcome.UNCLOSED_QUOTE || outcome == PlainScanner.Outcome.TEXT_AFTER_QUOTE)
                && plain.position() - from > maxLines
                && IntStream.range(from + 1, plain.position())
                                .filter(at -> data[at] == '\r' || (data[at] == '\n' && data[at - 1] != '\r'))
                                .count()
                        > maxLines;
    }

    private static boolean skip(Records run, byte[] data, int end) {
        if (end == Recovery.UNDECIDED) {
            return false;
        }
        run.gaps.add(new Records.Gap(new Records.Mark(run.end, run.cells.count, run.lines), end));
        run.lines += Syntax.countLines(data, run.end, end, true);
        run.end = end;
        run.markEnd();
        return true;
    }

    private static void append(Cells fields, int width, Cells cells) {
        for (int i = 0; i < fields.escapedCount && fields.escaped[i] < width; i++) {
            cells.markEscaped(cells.count + fields.escaped[i]);
        }
        for (int field = 0; field < width; field++) {
            boolean present = field < fields.count;
            cells.add(present ? fields.starts[field] : Cells.MISSING, present ? fields.ends[field] : Cells.MISSING);
        }
    }

    /// Guesses the start of a record in text that was cut out of the middle of an object, or returns `limit`. Any
    /// line could be inside quotes, so lines are tried in turn until some well-formed records follow one. The guess
    /// is the end of those, since the first may be the well-formed tail of a longer record.
    int guessRecordStart(Shape shape, byte[] data, int from, int limit) {
        long effortLeft = 2L * (limit - from);
        int line = from;
        while (effortLeft > 0 && plain.skipLine(data, line, limit, false)) {
            line = plain.position();
            int trusted = 0;
            for (int position = line; position < limit; position = plain.position()) {
                PlainScanner.Outcome outcome = plain.scan(data, position, limit, false);
                effortLeft -= plain.position() - position;
                if (shape.isRecord(outcome) && shape.accepts(plain.fieldCount())) {
                    if (++trusted == RECORDS_TO_TRUST) {
                        return plain.position();
                    }
                } else if (!outcome.isFiller()) {
                    break;
                }
            }
        }
        return limit;
    }
}
