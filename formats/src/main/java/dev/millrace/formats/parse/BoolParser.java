package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.formats.value.BadValue;
import java.util.Arrays;
import java.util.stream.Stream;

/// Reads the usual words for true and false, in any letter case. Any other text is refused, never taken for false.
final class BoolParser extends ValueParser {
    /// False and true in turn, the commonest first.
    private static final long[] KEYS = Stream.of(
                    "false", "true", "0", "1", "f", "t", "no", "yes", "n", "y", "off", "on", "disable", "enable")
            .mapToLong(word -> key(Arrays.copyOf(word.getBytes(UTF_8), Long.BYTES), 0, word.length()))
            .toArray();

    private static final long LETTER_BITS = 0x40 * Words.EACH_BYTE;

    private final LongColumn column;

    BoolParser(LongColumn column) {
        this.column = column;
    }

    /// Packs up to seven bytes, in lower case, under a bit that marks their length.
    private static long key(byte[] data, int start, int length) {
        long word = Words.getLong(data, start);
        long lowerCase = word | (word & LETTER_BITS) >>> 1;
        long marker = 1L << (length * Byte.SIZE);
        return (lowerCase & (marker - 1)) | marker;
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        long key = end - start < Long.BYTES ? key(data, start, end - start) : 0;
        for (int i = 0; i < KEYS.length; i++) {
            if (KEYS[i] == key) {
                column.values()[row] = i & 1;
                return;
            }
        }
        throw new BadValue("is not a Bool", "use true/false, t/f, yes/no, y/n, on/off or 1/0, or declare a string");
    }
}
