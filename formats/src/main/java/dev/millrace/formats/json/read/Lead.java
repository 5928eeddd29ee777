package dev.millrace.formats.json.read;

import dev.millrace.core.bytes.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The text that led up to a member's value when it was last met, such as `,"id":`. Where the same text comes again, no
/// key has to be scanned or looked up.
final class Lead {
    final Member member;

    /// The lead that came after this one.
    Lead next;

    int length;

    private final byte[] text = new byte[Words.PADDING];
    // No word equals 1 under an empty mask, so nothing matches until something has been learnt.
    private long firstWord = 1;
    private long firstMask;
    private long secondWord;
    private long secondMask;

    Lead(Member member, @Nullable Lead next) {
        this.member = member;
        this.next = next == null ? this : next;
    }

    boolean isAt(byte[] data, int at) {
        long difference = ((Words.getLong(data, at) & firstMask) ^ firstWord)
                | ((Words.getLong(data, at + Long.BYTES) & secondMask) ^ secondWord);
        return difference == 0 && (length <= 2 * Long.BYTES || Arrays.equals(text, 0, length, data, at, at + length));
    }

    /// A text that is too long to compare within a buffer's padding is not learnt.
    void learn(byte[] data, int start, int end) {
        if (end - start <= text.length) {
            length = end - start;
            System.arraycopy(data, start, text, 0, length);
            firstMask = mask(length);
            secondMask = mask(Math.max(0, length - Long.BYTES));
            firstWord = Words.getLong(text, 0) & firstMask;
            secondWord = Words.getLong(text, Long.BYTES) & secondMask;
        }
    }

    private static long mask(int bytes) {
        return bytes >= Long.BYTES ? -1 : (1L << (Byte.SIZE * bytes)) - 1;
    }
}
