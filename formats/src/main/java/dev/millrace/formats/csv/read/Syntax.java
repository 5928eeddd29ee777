package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.Words;
import dev.millrace.formats.csv.CsvDialect;
import java.util.Arrays;

/// A dialect's special characters as bytes, and the tests that all the readers of a dialect share.
final class Syntax {
    private static final int LONG_VALUE_BYTES = 256;

    final CsvDialect dialect;
    final byte[] delimiter;
    final byte[] quote;
    final byte[] escape;
    final byte[] comment;

    Syntax(CsvDialect dialect) {
        this.dialect = dialect;
        this.delimiter = dialect.delimiter().getBytes(UTF_8);
        this.quote = dialect.quote().getBytes(UTF_8);
        this.escape = (dialect.backslashSequences() ? "\\" : dialect.escape()).getBytes(UTF_8);
        this.comment = dialect.comment().getBytes(UTF_8);
    }

    /// Whether each special character is one byte, as finding them by masks requires.
    boolean isSingleByte() {
        return delimiter.length == 1 && quote.length <= 1 && escape.length <= 1;
    }

    /// How many bytes it can take to tell what stands at a position.
    int lookahead() {
        return 2 * quote.length + escape.length + Math.max(2, delimiter.length);
    }

    /// Whether `token` is not empty and stands at `position`, wholly before `limit`.
    static boolean matches(byte[] token, byte[] data, int position, int limit) {
        return token.length > 0
                && token.length <= limit - position
                && data[position] == token[0]
                && (token.length == 1
                        || Arrays.equals(token, 0, token.length, data, position, position + token.length));
    }

    /// Whether a record that reaches `position` ends there, and with how many bytes; zero if it does not.
    ///
    /// @param afterCr whether the byte before is a CR of the same record
    int lineEndAt(byte[] data, int position, int limit, boolean afterCr) {
        CsvDialect.LineEnd found;
        if (data[position] == '\r') {
            boolean pair = position + 1 < limit && data[position + 1] == '\n';
            found = pair ? CsvDialect.LineEnd.CRLF : CsvDialect.LineEnd.CR;
        } else if (data[position] == '\n' && !afterCr) {
            found = CsvDialect.LineEnd.LF;
        } else {
            return 0;
        }
        return !endsRecords(found) ? 0 : found == CsvDialect.LineEnd.CRLF ? 2 : 1;
    }

    /// The length of the line end with which the text before `position` ends, or zero.
    int lineEndBefore(byte[] data, int position) {
        if (data[position - 1] != '\n') {
            return data[position - 1] == '\r' && endsRecords(CsvDialect.LineEnd.CR) ? 1 : 0;
        }
        boolean pair = position > 1 && data[position - 2] == '\r';
        return !endsRecords(pair ? CsvDialect.LineEnd.CRLF : CsvDialect.LineEnd.LF) ? 0 : pair ? 2 : 1;
    }

    boolean endsRecords(CsvDialect.LineEnd kind) {
        return dialect.lineEnd() == CsvDialect.LineEnd.ANY || dialect.lineEnd() == kind;
    }

    /// Returns the position of the next quote or escape, going by first bytes only, or `limit`.
    int nextQuoteOrEscape(byte[] data, int from, int limit) {
        byte first = quote.length > 0 ? quote[0] : escape[0];
        long firsts = Words.repeat(first);
        long seconds = Words.repeat(escape.length > 0 ? escape[0] : first);
        for (int position = from; position < limit; position += Long.BYTES) {
            long word = Words.getLong(data, position);
            long found = Words.equalBytes(word, firsts) | Words.equalBytes(word, seconds);
            if (found != 0) {
                return Math.min(limit, position + Long.numberOfTrailingZeros(found) / Byte.SIZE);
            }
            if (position - from == LONG_VALUE_BYTES) {
                position = skipBlocksWithout(firsts, seconds, data, position, limit);
            }
        }
        return limit;
    }

    /// A quote that is left open sends the search through many rows, so this takes four words for each branch. The
    /// word at `from` has neither byte, and nor has any up to and including the one returned.
    private static int skipBlocksWithout(long firsts, long seconds, byte[] data, int from, int limit) {
        int position = from;
        for (; position + 5 * Long.BYTES <= limit; position += 4 * Long.BYTES) {
            long found = mayHave(data, position + Long.BYTES, firsts);
            if (((firsts == seconds ? found : found | mayHave(data, position + Long.BYTES, seconds)) & Words.HIGH_BITS)
                    != 0) {
                break;
            }
        }
        return position;
    }

    /// Sets some high bit if any of four words has the byte.
    private static long mayHave(byte[] data, int from, long repeated) {
        long found = 0;
        for (int word = 0; word < 4; word++) {
            long difference = Words.getLong(data, from + word * Long.BYTES) ^ repeated;
            found |= (difference - Words.EACH_BYTE) & ~difference;
        }
        return found;
    }

    /// Inside quotes: the length of the escape at `position` if it makes the next character literal, or else zero.
    int escapeAt(byte[] data, int position, int limit) {
        if (matches(quote, data, position, limit)) {
            return matches(quote, data, position + quote.length, limit) ? quote.length : 0;
        }
        int next = position + escape.length;
        boolean escapes = matches(escape, data, position, limit)
                && (matches(quote, data, next, limit) || matches(escape, data, next, limit));
        return escapes ? escape.length : 0;
    }

    /// Counts the LFs a word at a time, or returns -1 if there is a CR that none follows.
    static int countLineFeedsAlone(byte[] data, int from, int to) {
        long feeds = Words.repeat((byte) '\n');
        long returns = Words.repeat((byte) '\r');
        long lone = 0;
        int lines = 0;
        int position = from;
        for (; position + Long.BYTES <= to; position += Long.BYTES) {
            long word = Words.getLong(data, position);
            lines += Long.bitCount(Words.equalBytes(word, feeds));
            lone |= Words.equalBytes(word, returns) & ~Words.equalBytes(Words.getLong(data, position + 1), feeds);
        }
        for (; position < to; position++) {
            lone |= data[position] == '\r' && data[position + 1] != '\n' ? 1 : 0;
            lines += data[position] == '\n' ? 1 : 0;
        }
        return lone == 0 ? lines : -1;
    }

    /// Counts lines as editors do: every LF, and a lone CR where it ends a record.
    ///
    /// @param atRecordEnd whether `to` is the end of a record
    static int countLines(byte[] data, int from, int to, boolean atRecordEnd) {
        int lines = atRecordEnd && to > from && data[to - 1] == '\r' ? 1 : 0;
        for (int position = from; position < to; position++) {
            lines += data[position] == '\n' ? 1 : 0;
        }
        return lines;
    }
}
