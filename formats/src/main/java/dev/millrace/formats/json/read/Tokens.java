package dev.millrace.formats.json.read;

import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.Messages;
import dev.millrace.formats.parse.JsonText;
import java.util.HexFormat;

/// Finds where the tokens of JSON end, and checks their syntax. The text is followed by a zero byte, at which every
/// loop stops, so none has to watch for the limit.
final class Tokens {
    private static final int MAX_NESTING = 1000;
    private static final int NULL = 'n' | 'u' << 8 | 'l' << 16 | 'l' << 24;
    private static final int TRUE = 't' | 'r' << 8 | 'u' << 16 | 'e' << 24;
    private static final int FALS = 'f' | 'a' << 8 | 'l' << 16 | 's' << 24;

    /// The line feeds that have been passed.
    int lines;

    /// Set by an escape in a string, and cleared by the caller.
    boolean sawEscape;

    /// Set by white space, and cleared by the caller.
    boolean sawSpace;

    private int limit;

    /// Ends the text at `end`, overwriting the byte there.
    void limit(byte[] data, int end) {
        data[end] = 0;
        limit = end;
    }

    boolean isLimit(int position) {
        return position == limit;
    }

    int skipSpace(byte[] data, int from) {
        int at = from;
        for (byte next = data[at];
                next <= ' ' && (next == ' ' || next == '\n' || next == '\r' || next == '\t');
                next = data[++at]) {
            lines += next == '\n' ? 1 : 0;
            sawSpace = true;
        }
        return at;
    }

    /// As [#skipSpace], but only looks.
    static int afterSpace(byte[] data, int from) {
        return new Tokens().skipSpace(data, from);
    }

    /// Returns the position of the quote that closes the string whose content starts at `from`.
    int closingQuote(byte[] data, int from) {
        int at = nextSpecial(data, from);
        return data[at] == '"' ? at : closingQuoteAfterEscapes(data, at);
    }

    /// Finds a quote, a backslash or a control character. Flipping one bit makes the quote the next after the last.
    private static int nextSpecial(byte[] data, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = Words.getLong(data, at);
            long found = below(word ^ (2 * Words.EACH_BYTE), '!') | below(word ^ ('\\' * Words.EACH_BYTE), 1);
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
    }

    /// Marks the first byte that is less than `bound`, and maybe some after it.
    private static long below(long word, int bound) {
        return (word - bound * Words.EACH_BYTE) & ~word & Words.HIGH_BITS;
    }

    private int closingQuoteAfterEscapes(byte[] data, int special) {
        int at = special;
        while (data[at] == '\\') {
            sawEscape = true;
            at = nextSpecial(data, escapeEnd(data, at));
        }
        if (data[at] != '"') {
            throw new Flaw(
                    at,
                    null,
                    "a string holds the raw control character " + Messages.quote(data, at, at + 1),
                    "close the string, or write the character as an escape");
        }
        return at;
    }

    private int escapeEnd(byte[] data, int backslash) {
        if (data[backslash + 1] != 'u') {
            if (!JsonText.isEscapeLetter(data[backslash + 1])) {
                throw expected("one of \"\\/bfnrtu after a backslash", data, backslash + 1);
            }
            return backslash + 2;
        }
        int end = backslash + "\\u0000".length();
        for (int at = backslash + 2; at < end; at++) {
            if (!HexFormat.isHexDigit(data[at])) {
                throw expected("four hexadecimal digits in an escape", data, at);
            }
        }
        return end;
    }

    /// The end of a value without quotes, whatever it spells: a closing brace, or any byte up to the comma but a plus.
    static int wordEnd(byte[] data, int from) {
        int at = from;
        while (true) {
            long word = Words.getLong(data, at);
            long found = below(word, ',' + 1) | below(word ^ ('}' * Words.EACH_BYTE), 1);
            at += Long.numberOfTrailingZeros(found) >>> 3;
            if (found != 0 && data[at] != '+') {
                return at;
            }
            at += found == 0 ? 0 : 1;
        }
    }

    static boolean startsNull(byte[] data, int at) {
        return Words.getInt(data, at) == NULL;
    }

    /// Returns the end of the value that starts at `start`, and throws a [Flaw] unless it is strictly JSON.
    int valueEnd(byte[] data, int start, int depth) {
        int word = Words.getInt(data, start);
        return switch (data[start]) {
            case '"' -> closingQuote(data, start + 1) + 1;
            case '{' -> itemsEnd(data, start, '}', depth + 1);
            case '[' -> itemsEnd(data, start, ']', depth + 1);
            case 'n', 't', 'f' -> {
                if (word != NULL && word != TRUE && (word != FALS || data[start + Integer.BYTES] != 'e')) {
                    // A word that the limit cuts short is not wrong yet.
                    throw expected("a JSON value", data, wordEnd(data, start) == limit ? limit : start);
                }
                yield start + Integer.BYTES + (word == FALS ? 1 : 0);
            }
            default -> numberEnd(data, start);
        };
    }

    /// As [#valueEnd], but takes any word, such as the NaN that many writers emit.
    int laxValueEnd(byte[] data, int start) {
        boolean word = data[start] != '"' && data[start] != '{' && data[start] != '[';
        int end = word ? wordEnd(data, start) : start;
        return end > start ? end : valueEnd(data, start, 0);
    }

    /// Returns the end of the record that opens at `brace`, whose own values may be any word.
    int recordEnd(byte[] data, int brace) {
        return itemsEnd(data, brace, '}', 0);
    }

    static void requireDepth(int depth, int position) {
        if (depth > MAX_NESTING) {
            throw new Flaw(position, null, "values are nested more than " + MAX_NESTING + " deep", null).fatal();
        }
    }

    private int itemsEnd(byte[] data, int start, char closing, int depth) {
        requireDepth(depth, start);
        int at = skipSpace(data, start + 1);
        if (data[at] == closing) {
            return at + 1;
        }
        while (true) {
            int value = closing == '}' ? valueAfterKey(data, keyEnd(data, at)) : at;
            at = skipSpace(data, depth == 0 ? laxValueEnd(data, value) : valueEnd(data, value, depth));
            if (data[at] == closing) {
                return at + 1;
            }
            if (data[at] != ',') {
                throw expected("',' or '" + closing + "'", data, at);
            }
            at = skipSpace(data, at + 1);
        }
    }

    /// Returns the closing quote of the key that opens at `start`.
    int keyEnd(byte[] data, int start) {
        if (data[start] != '"') {
            throw expected("a key in double quotes", data, start);
        }
        return closingQuote(data, start + 1);
    }

    int valueAfterKey(byte[] data, int keyEnd) {
        int colon = skipSpace(data, keyEnd + 1);
        if (data[colon] != ':') {
            throw expected("':'", data, colon);
        }
        return skipSpace(data, colon + 1);
    }

    private int numberEnd(byte[] data, int start) {
        int first = start + (data[start] == '-' ? 1 : 0);
        int at = data[first] == '0' ? first + 1 : digitsEnd(data, first, first == start ? "a JSON value" : "a digit");
        if (data[at] == '.') {
            at = digitsEnd(data, at + 1, "a digit");
        }
        if (data[at] == 'e' || data[at] == 'E') {
            at = digitsEnd(data, at + (data[at + 1] == '+' || data[at + 1] == '-' ? 2 : 1), "a digit");
        }
        return at;
    }

    private int digitsEnd(byte[] data, int start, String what) {
        int at = start;
        while (data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        if (at == start) {
            throw expected(what, data, start);
        }
        return at;
    }

    /// Shows one character, so that the message is the same wherever the chunk ends.
    Flaw expected(String what, byte[] data, int at) {
        String found = data[at] < 0
                ? "the byte 0x" + HexFormat.of().withUpperCase().toHexDigits(data[at])
                : Messages.quote(data, at, at + 1);
        return new Flaw(at, null, "expected " + what + " but found " + found, null);
    }
}
