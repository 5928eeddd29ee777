package dev.millrace.formats.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.Words;
import java.util.Arrays;

/// A constant text, such as a separator, that is written and compared a word at a time.
public final class Literal {
    private final byte[] padded;
    private final int length;
    private final long head;
    private final long headMask;

    public Literal(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        this.length = bytes.length;
        this.padded = Arrays.copyOf(bytes, length + 2 * Long.BYTES);
        this.head = Words.getLong(padded, 0);
        this.headMask = length >= Long.BYTES ? -1 : (1L << (Byte.SIZE * length)) - 1;
    }

    public int length() {
        return length;
    }

    /// The first byte as unsigned, or 0 if there is none.
    public int firstByte() {
        return padded[0] & 0xFF;
    }

    /// Writes the text and returns its end. Up to a word after the end is overwritten.
    public int put(byte[] text, int at) {
        Words.putLong(text, at, head);
        if (length > Long.BYTES) {
            putTail(text, at);
        }
        return at + length;
    }

    private void putTail(byte[] text, int at) {
        int done = Long.BYTES;
        do {
            Words.putLong(text, at + done, Words.getLong(padded, done));
            done += Long.BYTES;
        } while (done < length);
    }

    /// Whether a span of a padded array is this text.
    public boolean matches(byte[] data, int start, int end) {
        // One test for both the length and the first word, as the length alone often agrees by chance.
        return (headDifference(data, start) | ((end - start) ^ length)) == 0 && tailMatches(data, start);
    }

    /// Whether a span of a padded array starts with this text.
    public boolean starts(byte[] data, int start, int end) {
        return headDifference(data, start) == 0 && end - start >= length && tailMatches(data, start);
    }

    private long headDifference(byte[] data, int start) {
        return (Words.getLong(data, start) & headMask) ^ head;
    }

    private boolean tailMatches(byte[] data, int start) {
        return length <= Long.BYTES || Arrays.equals(data, start, start + length, padded, 0, length);
    }
}
