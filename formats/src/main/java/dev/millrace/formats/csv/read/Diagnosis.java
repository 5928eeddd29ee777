package dev.millrace.formats.csv.read;

import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Seams;
import dev.millrace.formats.value.BadValue;
import org.jspecify.annotations.Nullable;

/// Explains a fault by reading its records again, slowly. The fast paths only note that there is one.
final class Diagnosis {

    private final Schema schema;
    private final PlainScanner plain;
    private final Hints hints;
    private final String object;
    private final Shape shape;
    private final byte[] data;
    private final int limit;
    private final boolean last;
    private final int position;
    private final long line;

    /// Confirmed text, from the start of a record to `limit`.
    ///
    /// @param line the line at `start`
    /// @param last whether the object ends at `limit`
    @SuppressWarnings("ArrayRecordComponent") // A view, never compared.
    record Text(String object, byte[] data, int start, int limit, long line, boolean last) {}

    Diagnosis(CsvInput input, Schema schema, Shape shape, Text text) {
        this.schema = schema;
        this.plain = new PlainScanner(new Syntax(input.dialect()));
        this.hints = new Hints(input);
        this.shape = shape;
        this.object = text.object;
        this.data = text.data;
        this.limit = text.limit;
        this.last = text.last;
        this.position = text.start;
        this.line = text.line;
    }

    /// Explains a value that was refused in the record at the start of the text.
    BadRecordException ofValue(Converter.Refusal refusal) {
        plain.scan(data, position, limit, last);
        Cells fields = plain.fields();
        BadValue reason = refusal.reason();
        return at(
                fields.starts[Math.min(refusal.field(), fields.count - 1)],
                refusal.field(),
                Messages.quote(data, refusal.start(), refusal.end()) + " " + reason.getMessage(),
                hints.forValue(data, refusal.start(), refusal.end(), reason, line));
    }

    /// Explains the record at the start of the text, which is malformed or has outgrown the limit.
    BadRecordException ofRecord(boolean atTop) {
        PlainScanner.Outcome outcome = plain.scan(data, position, limit, last);
        int start = plain.fieldStart();
        int seen = Math.min(limit, plain.position() + 1);
        String field = Messages.quote(data, start, seen);
        int index = plain.fieldCount();
        return switch (outcome) {
            case RECORD, BLANK, SPACES, COMMENT -> ofFieldCount(atTop);
            case UNCLOSED_QUOTE ->
                at(
                        start,
                        index,
                        "the quote that opens " + field + " is never closed",
                        hints.forQuoting(data, start, seen));
            case TEXT_AFTER_QUOTE ->
                at(
                        start,
                        index,
                        "the quote that opens " + field + " is unclosed, or text follows its closing quote",
                        hints.forQuoting(data, start, seen));
            case QUOTED_TOO_LONG ->
                at(
                        start,
                        index,
                        "the quoted value " + field + " is unclosed or too long",
                        hints.advise(CsvInput.Option.MAX_QUOTED_CHARS, "to accept it, raise {}"));
            case INCOMPLETE -> {
                Cells fields = plain.fields();
                boolean bare = fields.count > 0 && fields.starts[fields.count - 1] == start;
                yield at(
                        start,
                        bare ? index - 1 : index,
                        "the record outgrows the limit of " + (Seams.MAX_RECORD_BYTES >> 20) + " MiB at " + field,
                        bare ? null : "look for an unclosed quote here");
            }
        };
    }

    private BadRecordException ofFieldCount(boolean atTop) {
        int found = plain.fieldCount();
        int end = plain.position();
        while (end > position && (data[end - 1] == '\n' || data[end - 1] == '\r')) {
            end--;
        }
        int expected = shape.width();
        int field = Math.min(found, expected);
        return at(
                found > expected ? plain.fields().starts[field] : end,
                field,
                Messages.quote(data, position, end) + " has " + found + (found == 1 ? " field" : " fields") + ", not "
                        + expected,
                hints.forFieldCount(data, position, end, found, expected, atTop));
    }

    private BadRecordException at(int offset, int field, String problem, @Nullable String remedy) {
        int column = shape.fieldOfColumn().indexOf(field);
        long fieldLine = line + Syntax.countLines(data, position, offset, false);
        String name =
                column < 0 ? null : Messages.printable(schema.field(column).name());
        return new BadRecordException(
                new BadRecordException.Position(object, fieldLine, field + 1, name), problem, remedy);
    }
}
