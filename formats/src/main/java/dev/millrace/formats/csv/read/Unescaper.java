package dev.millrace.formats.csv.read;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.parse.ValueParser;
import java.util.HexFormat;

/// Turns the raw text of fields into their values. A value that differs from its text is appended to the buffer, so
/// that the raw text stays there for diagnosis.
final class Unescaper {
    private static final String SEQUENCE_LETTERS = "tnrbf0av";
    private static final String SEQUENCE_VALUES = "\t\n\r\b\f\0\007\013";
    private static final String SELF_ESCAPING = "\\'\"\n\r";

    private final Syntax syntax;
    private final byte[] nullText;

    Unescaper(Syntax syntax, byte[] nullText) {
        this.syntax = syntax;
        this.nullText = nullText;
    }

    /// @param rawEnd where the raw text in the buffer ends
    void resolve(Cells cells, ByteOutput buffer, int rawEnd) {
        if (syntax.dialect.trim()) {
            trim(cells, 0, 1, false, buffer.array(), rawEnd);
        }
        unescapeMarked(cells, buffer);
    }

    void unescapeMarked(Cells cells, ByteOutput buffer) {
        for (int i = 0; i < cells.escapedCount; i++) {
            int cell = cells.escaped[i];
            int start = cells.starts[cell];
            int end = cells.ends[cell];
            byte[] data = buffer.reserve(end - start);
            boolean isNull = end - start == nullText.length && Syntax.matches(nullText, data, start, end);
            if (!(isNull && syntax.dialect.backslashSequences())) {
                cells.starts[cell] = buffer.size();
                cells.ends[cell] = unescape(data, start, end, buffer.size());
                buffer.setSize(cells.ends[cell]);
            }
        }
    }

    /// Whether a resolved cell was in quotes or had escapes, and so is not a bare spelling of null.
    boolean isLiteral(byte[] data, int end, int rawEnd) {
        return end > rawEnd || Syntax.matches(syntax.quote, data, end, rawEnd);
    }

    /// Drops the spaces, and maybe the tabs, around every `stride`th cell from `first` on that is not in quotes.
    void trim(Cells cells, int first, int stride, boolean tabs, byte[] data, int rawEnd) {
        byte other = (byte) (tabs ? '\t' : ' ');
        for (int cell = first; cell >= 0 && cell < cells.count; cell += stride) {
            int start = cells.starts[cell];
            int end = cells.ends[cell];
            if (start < end
                    && (ValueParser.isPadding(data[start]) || ValueParser.isPadding(data[end - 1]))
                    && !isLiteral(data, end, rawEnd)) {
                while (start < end && (data[end - 1] == ' ' || data[end - 1] == other)) {
                    end--;
                }
                while (start < end && (data[start] == ' ' || data[start] == other)) {
                    start++;
                }
                cells.starts[cell] = start;
                cells.ends[cell] = end;
            }
        }
    }

    /// Writes the value at `target`, and returns where it ends.
    private int unescape(byte[] data, int start, int end, int target) {
        int out = target;
        int position = start;
        while (true) {
            int special = syntax.nextQuoteOrEscape(data, position, end);
            System.arraycopy(data, position, data, out, special - position);
            out += special - position;
            if (special == end) {
                return out;
            }
            if (syntax.dialect.backslashSequences()) {
                position = special + decodeSequence(data, special, end, out);
            } else {
                position = special + syntax.escapeAt(data, special, end);
                data[out] = data[position++];
            }
            out++;
        }
    }

    /// Writes the byte that the sequence at `position` stands for, and returns the sequence's length. An unknown
    /// sequence keeps its backslash.
    private int decodeSequence(byte[] data, int position, int end, int out) {
        int letter = position + 1 < end ? data[position + 1] & 0xFF : -1;
        int known = SEQUENCE_LETTERS.indexOf(letter);
        if (known >= 0 || SELF_ESCAPING.indexOf(letter) >= 0 || letter == (syntax.delimiter[0] & 0xFF)) {
            data[out] = (byte) (known >= 0 ? SEQUENCE_VALUES.charAt(known) : letter);
            return 2;
        }
        if (letter == 'x'
                && position + 3 < end
                && HexFormat.isHexDigit(data[position + 2])
                && HexFormat.isHexDigit(data[position + 3])) {
            data[out] = (byte)
                    (HexFormat.fromHexDigit(data[position + 2]) << 4 | HexFormat.fromHexDigit(data[position + 3]));
            return 4;
        }
        data[out] = '\\';
        return 1;
    }
}
