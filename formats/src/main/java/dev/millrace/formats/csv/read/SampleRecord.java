package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.parse.ValueParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
/// A record of a sample, read in a dialect that is on trial. One that is malformed has no cells.
///
/// @param line the physical lines above it
/// @param lines how many it takes

public record SampleRecord(int line, int lines, List<Cell> cells) {
    /// A value, as a span that the parsers can take.
    ///
    /// @param quoted whether it was in quotes or had escapes
    @SuppressWarnings("ArrayRecordComponent") // A view, never compared.
    public record Cell(byte[] data, int start, int end, boolean quoted) {
        public String text() {
            return new String(data, start, end - start, UTF_8);
        }

        public boolean isBlank() {
            return ValueParser.skipPadding(data, start, end) == end;
        }
    }

    /// Reads complete records with the parser's own scanner. It leaves out blank lines, and after a malformed record
    /// goes on with the next line.
    ///
    /// @param whole whether the object ends with the text
    public static List<SampleRecord> scan(CsvDialect dialect, byte[] text, boolean whole, int maxRecords) {
        var syntax = new Syntax(dialect);
        var plain = new PlainScanner(syntax);
        var unescaper = new Unescaper(syntax, "\\N".getBytes(UTF_8));
        var buffer = new ByteOutput();
        buffer.write(text);
        buffer.write((byte) '\n');
        List<SampleRecord> records = new ArrayList<>();
        int line = 0;
        for (int at = 0; at < text.length && records.size() < maxRecords; at = plain.position()) {
            PlainScanner.Outcome outcome = plain.scan(buffer.array(), at, text.length, whole);
            List<Cell> cells = List.of();
            if (outcome == PlainScanner.Outcome.RECORD) {
                cells = cells(plain.fields(), unescaper, buffer, text.length);
            } else if (outcome == PlainScanner.Outcome.INCOMPLETE
                    || !plain.skipLine(buffer.array(), at, text.length, whole)) {
                break;
            }
            int lines = plain.lines(at);
            if (!outcome.isFiller()) {
                records.add(new SampleRecord(line, lines, cells));
            }
            line += lines;
        }
        return records;
    }

    private static List<Cell> cells(Cells fields, Unescaper unescaper, ByteOutput buffer, int rawEnd) {
        unescaper.resolve(fields, buffer, rawEnd);
        byte[] data = buffer.array();
        List<Cell> cells = new ArrayList<>(fields.count);
        for (int field = 0; field < fields.count; field++) {
            int end = fields.ends[field];
            cells.add(new Cell(data, fields.starts[field], end, unescaper.isLiteral(data, end, rawEnd)));
        }
        return cells;
    }

    public int width() {
        return cells.size();
    }

    /// How many cells are not blank.
    public int filled() {
        int count = 0;
        for (Cell cell : cells) {
            count += cell.isBlank() ? 0 : 1;
        }
        return count;
    }

    /// Whether it has the same values as another.
    public boolean repeats(SampleRecord other) {
        boolean same = width() == other.width();
        for (int field = 0; same && field < width(); field++) {
            Cell one = cells.get(field);
            Cell two = other.cells.get(field);
            same = Arrays.equals(one.data, one.start, one.end, two.data, two.start, two.end);
        }
        return same;
    }

    public List<String> texts() {
        return cells.stream().map(Cell::text).toList();
    }
}
