package dev.millrace.formats.print;

import dev.millrace.core.bytes.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// Copies text sixteen bytes at a time while it looks for a few special bytes. It never misses one, but it may also
/// stop at a control character that is not among them.
final class ByteSieve {
    private static final int STEP = 2 * Long.BYTES;
    private static final int MAX_PRINTABLE = 4;

    /// Fills the unused places, as it does not occur in UTF-8.
    private static final int UNUSED = 0xFF;

    private final long controlLimit;
    private final long first;
    private final long second;
    private final long third;
    private final long fourth;
    private final boolean moreThanTwo;

    /// @param bytes distinct and unsigned: any control characters, and at most four others
    ByteSieve(List<Integer> bytes) {
        int limit = 0;
        List<Integer> printable = new ArrayList<>();
        for (int value : bytes) {
            if (value < ' ') {
                limit = Math.max(limit, value + 1);
            } else {
                printable.add(value);
            }
        }
        if (printable.size() > MAX_PRINTABLE) {
            throw new IllegalArgumentException("too many special bytes: " + printable);
        }
        this.moreThanTwo = printable.size() > 2;
        printable.addAll(Collections.nCopies(MAX_PRINTABLE, UNUSED));
        this.controlLimit = limit * Words.EACH_BYTE;
        this.first = printable.get(0) * Words.EACH_BYTE;
        this.second = printable.get(1) * Words.EACH_BYTE;
        this.third = printable.get(2) * Words.EACH_BYTE;
        this.fourth = printable.get(3) * Words.EACH_BYTE;
    }

    /// The place of the first special byte in a span of a padded array; `end` or more if there is none.
    int find(byte[] data, int start, int end) {
        for (int at = start; at < end; at += Long.BYTES) {
            long found = special(Words.getLong(data, at));
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        return end;
    }

    /// Copies a span of a padded array as far as its first special byte, and returns the number of bytes before that
    /// one. Up to sixteen bytes after them are overwritten.
    int copyOrdinary(byte[] data, int start, int length, byte[] text, int at) {
        // Short values take this step alone, and so cost no branch that depends on their length.
        int done = copyStep(data, start, text, at);
        if (done >= length) {
            return length;
        }
        return done < STEP ? done : copyRest(data, start, length, text, at);
    }

    private int copyRest(byte[] data, int start, int length, byte[] text, int at) {
        for (int done = STEP; done < length; done += STEP) {
            int ordinary = copyStep(data, start + done, text, at + done);
            if (ordinary < STEP) {
                return Math.min(done + ordinary, length);
            }
        }
        return length;
    }

    /// Copies two words, and returns the number of ordinary bytes that they start with.
    private int copyStep(byte[] data, int start, byte[] text, int at) {
        long low = Words.getLong(data, start);
        long high = Words.getLong(data, start + Long.BYTES);
        Words.putLong(text, at, low);
        Words.putLong(text, at + Long.BYTES, high);
        int lowBits = Long.numberOfTrailingZeros(special(low));
        int highBits = Long.numberOfTrailingZeros(special(high));
        // The second word counts only if the first gave 64.
        return (lowBits + (highBits & -(lowBits >>> 6))) >>> 3;
    }

    /// Sets the high bit of the first special byte, and maybe of bytes after it.
    private long special(long word) {
        long found = below(word, controlLimit) | zeros(word ^ first) | zeros(word ^ second);
        if (moreThanTwo) {
            found |= zeros(word ^ third) | zeros(word ^ fourth);
        }
        return found & Words.HIGH_BITS;
    }

    private static long zeros(long word) {
        return below(word, Words.EACH_BYTE);
    }

    /// A byte below the limit gains its high bit by borrowing. The borrow can only mislead about later bytes.
    private static long below(long word, long limit) {
        return (word - limit) & ~word;
    }
}
