package dev.millrace.formats.csv.read;

import dev.millrace.core.reject.RawRow;
import java.util.Arrays;

/// Finds the text and the line of records in a confirmed run, at the cost of about one record each.
final class RunText {
    private final Syntax syntax;
    private final PlainScanner plain;
    private final Shape shape;
    private final Records run;
    private final Diagnosis.Text text;
    private final long offset;
    private final byte[] header;

    /// The start of the record that was found last. Records are mostly asked for in order.
    private Records.Mark latest;

    /// @param text starts where the run does
    /// @param offset that of the run in its object
    RunText(Syntax syntax, Shape shape, Records run, Diagnosis.Text text, long offset, byte[] header) {
        this.syntax = syntax;
        this.plain = new PlainScanner(syntax);
        this.shape = shape;
        this.run = run;
        this.text = text;
        this.offset = offset;
        this.header = header;
        this.latest = new Records.Mark(run.start, -1, 0);
    }

    /// Exactly one of the run's records.
    Diagnosis.Text record(int record) {
        int cell = record * shape.width();
        int mark = run.markBefore(cell);
        Records.Mark from = run.mark(mark);
        from = leap(latest.cells() >= from.cells() && latest.cells() <= cell ? latest : from, cell, run.mark(mark + 1));
        int position = from.position();
        int lines = from.lines();
        for (int at = from.cells(); ; position = plain.position()) {
            if (shape.isRecord(plain.scan(text.data(), position, text.limit(), text.last()))) {
                if (at == cell) {
                    latest = new Records.Mark(position, cell, lines);
                    return part(latest, plain.position());
                }
                at += shape.width();
            }
            lines += plain.lines(position);
        }
    }

    /// Goes straight to the nearest record up to `cell` whose first cell is still in the raw text. Only a lone CR
    /// prevents that, as it takes a scan to tell whether it ends a line.
    ///
    /// @param next a mark after the record
    private Records.Mark leap(Records.Mark from, int cell, Records.Mark next) {
        int target = cell;
        while (target > from.cells() && run.cells.starts[target] > run.end) {
            target -= shape.width();
        }
        if (target == from.cells()) {
            return from;
        }
        byte[] data = text.data();
        int start = run.cells.starts[target];
        while (start > from.position() && data[start - 1] != '\n' && data[start - 1] != '\r') {
            start--;
        }
        boolean lineEach = (long) (next.lines() - from.lines()) * shape.width() == next.cells() - from.cells()
                && next.position() < run.end;
        int lines = lineEach
                ? (target - from.cells()) / shape.width()
                : Syntax.countLineFeedsAlone(data, from.position(), start);
        return lines < 0 ? from : new Records.Mark(start, target, from.lines() + lines);
    }

    Diagnosis.Text gap(Records.Gap gap) {
        return part(gap.start(), gap.end());
    }

    /// The text after the run.
    Diagnosis.Text rest() {
        return new Diagnosis.Text(
                text.object(), text.data(), run.end, text.limit(), text.line() + run.lines, text.last());
    }

    RawRow raw(Diagnosis.Text record) {
        int end = Math.max(record.start(), record.limit() - syntax.lineEndBefore(text.data(), record.limit()));
        byte[] bytes = Arrays.copyOfRange(text.data(), record.start(), end);
        return new RawRow(text.object(), offset + record.start() - run.start, record.line(), bytes, header);
    }

    private Diagnosis.Text part(Records.Mark start, int end) {
        return new Diagnosis.Text(text.object(), text.data(), start.position(), end, text.line() + start.lines(), true);
    }
}
