package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Seams;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads the top of an object: a byte-order mark, skipped lines and the header. It also looks at the first records,
/// to settle the object's [Shape].
final class Preamble {
    /// A record as text, with the lines above it.
    record Row(List<String> fields, int start, int end, long line) {}

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    /// How far to look for a header that stands below a title.
    private static final int ROWS_TO_SEE = 12;

    private static final int BYTES_TO_SEE = 64 << 10;

    private final CsvInput input;
    private final Syntax syntax;
    private final PlainScanner plain;

    Preamble(CsvInput input) {
        this.input = input;
        this.syntax = new Syntax(input.dialect());
        this.plain = new PlainScanner(syntax);
    }

    /// Consumes what it can from `start` on, and returns where it stopped. The seam has its shape once the whole
    /// preamble is in.
    int read(Seam seam, Schema schema, Diagnosis.Text text) {
        int position = skipLines(seam, text);
        List<Row> rows =
                seam.atObjectStart || seam.linesToSkip > 0 ? null : rows(text, position, seam.line, schema.size() == 1);
        if (rows == null) {
            return position;
        }
        var header = new HeaderMatch(input, schema, text.object(), rows);
        if (header.rows() > 0) {
            Row last = rows.get(header.rows() - 1);
            seam.line = last.line + Syntax.countLines(text.data(), last.start, last.end, true);
            position = last.end;
        }
        seam.shape = header.shape();
        return position;
    }

    /// Returns the first records of an object whose columns are not known yet.
    List<Row> firstRows(Diagnosis.Text text) {
        var seam = new Seam(input.layout().skipLines());
        int position = skipLines(seam, text);
        List<Row> rows = rows(text, position, seam.line, false);
        return rows == null || seam.linesToSkip > 0 ? List.of() : rows;
    }

    private int skipLines(Seam seam, Diagnosis.Text text) {
        int position = text.start();
        if (seam.atObjectStart) {
            if (text.limit() - position < BYTE_ORDER_MARK.length && !text.last()) {
                return position;
            }
            seam.atObjectStart = false;
            seam.linesToSkip = input.habits().titleLines().getOrDefault(text.object(), seam.linesToSkip);
            position +=
                    Syntax.matches(BYTE_ORDER_MARK, text.data(), position, text.limit()) ? BYTE_ORDER_MARK.length : 0;
        }
        while (seam.linesToSkip > 0
                && position < text.limit()
                && plain.skipLine(text.data(), position, text.limit(), text.last())) {
            seam.line += plain.lines(position);
            seam.linesToSkip--;
            position = plain.position();
        }
        return position;
    }

    /// Returns the first well-formed records, or null if more input is needed to see enough of them.
    private @Nullable List<Row> rows(Diagnosis.Text text, int start, long firstLine, boolean oneColumn) {
        boolean blankIsRecord = oneColumn && !input.layout().header().isCertain();
        int needed = input.layout().header().maxRows() + 1;
        List<Row> rows = new ArrayList<>();
        long line = firstLine;
        for (int position = start; rows.size() < needed || wantsMore(rows, position - start); ) {
            PlainScanner.Outcome outcome = position < text.limit()
                    ? plain.scan(text.data(), position, text.limit(), text.last())
                    : PlainScanner.Outcome.INCOMPLETE;
            if (outcome == PlainScanner.Outcome.RECORD
                    || (outcome.isFiller() && outcome != PlainScanner.Outcome.COMMENT && blankIsRecord)) {
                rows.add(new Row(values(text.data(), position), position, plain.position(), line));
            } else if (outcome == PlainScanner.Outcome.INCOMPLETE) {
                boolean enough = rows.size() >= needed && text.limit() - start >= BYTES_TO_SEE;
                return text.last() || enough || text.limit() - start > Seams.MAX_RECORD_BYTES ? rows : null;
            } else if (!outcome.isFiller()) {
                return rows; // The fault is reported when its turn comes.
            }
            line += plain.lines(position);
            position = plain.position();
        }
        return rows;
    }

    private boolean wantsMore(List<Row> rows, int bytesSeen) {
        return (input.layout().header() != CsvInput.Header.NONE
                        || input.layout().trailingDelimiter())
                && rows.size() < ROWS_TO_SEE
                && bytesSeen < BYTES_TO_SEE;
    }

    /// The scanned fields as stripped text. They are resolved in a copy, to leave the caller's buffer as it is.
    private List<String> values(byte[] data, int start) {
        var copy = new ByteOutput();
        copy.write(data, start, plain.position() - start);
        Cells fields = plain.fields();
        for (int field = 0; field < fields.count; field++) {
            fields.starts[field] -= start;
            fields.ends[field] -= start;
        }
        new Unescaper(syntax, new byte[0]).resolve(fields, copy, copy.size());
        List<String> values = new ArrayList<>();
        for (int field = 0; field < fields.count; field++) {
            values.add(
                    new String(copy.array(), fields.starts[field], fields.ends[field] - fields.starts[field], UTF_8));
        }
        return values;
    }
}
