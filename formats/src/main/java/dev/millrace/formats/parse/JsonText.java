package dev.millrace.formats.parse;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.value.BadValue;
import java.util.HexFormat;

/// Respells JSON whose syntax has been checked. `out` may be the buffer that holds the text.
public final class JsonText {
    private static final String ESCAPE_LETTERS = "\"\\/bfnrt";
    private static final String ESCAPE_VALUES = "\"\\/\b\f\n\r\t";
    private static final int NUMBERED_ESCAPE_BYTES = 6;

    private JsonText() {}

    /// Whether a backslash and this letter are a whole escape.
    public static boolean isEscapeLetter(byte letter) {
        return ESCAPE_LETTERS.indexOf(letter) >= 0;
    }

    /// Appends a value without the white space between its tokens.
    public static void compact(byte[] data, int start, int end, ByteOutput out) {
        byte[] target = out.reserve(end - start);
        int size = out.size();
        boolean inString = false;
        boolean escaped = false;
        for (int position = start; position < end; position++) {
            byte next = data[position];
            if (inString || (next & 0xFF) > ' ') {
                target[size++] = next;
            }
            inString ^= next == '"' && !escaped;
            escaped = next == '\\' && !escaped;
        }
        out.setSize(size);
    }

    /// Appends what the text between a string's quotes stands for, or throws a [BadValue].
    public static void unescape(byte[] data, int start, int end, ByteOutput out) {
        byte[] target = out.reserve(end - start);
        int size = out.size();
        int position = start;
        while (position < end) {
            if (data[position] != '\\') {
                target[size++] = data[position++];
            } else if (data[position + 1] == 'u') {
                int codePoint = codePointAt(data, position, end);
                size = putUtf8(codePoint, target, size);
                position += Character.charCount(codePoint) * NUMBERED_ESCAPE_BYTES;
            } else {
                target[size++] = (byte) ESCAPE_VALUES.charAt(ESCAPE_LETTERS.indexOf(data[position + 1]));
                position += 2;
            }
        }
        out.setSize(size);
    }

    private static int codePointAt(byte[] data, int escape, int end) {
        char first = unitAt(data, escape);
        if (!Character.isSurrogate(first)) {
            return first;
        }
        int next = escape + NUMBERED_ESCAPE_BYTES;
        if (next < end
                && data[next] == '\\'
                && data[next + 1] == 'u'
                && Character.isSurrogatePair(first, unitAt(data, next))) {
            return Character.toCodePoint(first, unitAt(data, next));
        }
        throw new BadValue(
                "holds half of a surrogate pair, which is no character", "to keep the text, declare it as JSON");
    }

    private static char unitAt(byte[] data, int escape) {
        int unit = 0;
        for (int digit = escape + 2; digit < escape + NUMBERED_ESCAPE_BYTES; digit++) {
            unit = unit << 4 | HexFormat.fromHexDigit(data[digit]);
        }
        return (char) unit;
    }

    private static int putUtf8(int codePoint, byte[] target, int at) {
        int following = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        int marker = following == 0 ? 0 : 0xFF80 >> following;
        target[at] = (byte) (marker | codePoint >> (6 * following));
        for (int i = 1; i <= following; i++) {
            target[at + i] = (byte) (0x80 | ((codePoint >> (6 * (following - i))) & 0x3F));
        }
        return at + following + 1;
    }
}
