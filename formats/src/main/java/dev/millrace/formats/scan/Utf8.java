package dev.millrace.formats.scan;

import dev.millrace.core.bytes.Words;

/// Checks UTF-8 strictly: no overlong form, no surrogate, nothing above U+10FFFF.
public final class Utf8 {
    // A state is a shift: row `b` of the table holds, at each state's six bits, the state that byte `b` leads to.
    // A step is then one load that does not depend on the state, and one shift.
    // State 0 is failure, which no byte leaves.
    private static final int COMPLETE = 6;
    private static final int NEEDS_1 = 12;
    private static final int NEEDS_2 = 18;
    private static final int NEEDS_3 = 24;
    private static final int AFTER_E0 = 30;
    private static final int AFTER_ED = 36;
    private static final int AFTER_F0 = 42;
    private static final int AFTER_F4 = 48;
    private static final int STATE_BITS = 63;
    private static final long[] STEPS = new long[256];

    static {
        allow(COMPLETE, 0x00, 0x7F, COMPLETE);
        allow(COMPLETE, 0xC2, 0xDF, NEEDS_1);
        allow(COMPLETE, 0xE0, 0xE0, AFTER_E0);
        allow(COMPLETE, 0xE1, 0xEC, NEEDS_2);
        allow(COMPLETE, 0xED, 0xED, AFTER_ED);
        allow(COMPLETE, 0xEE, 0xEF, NEEDS_2);
        allow(COMPLETE, 0xF0, 0xF0, AFTER_F0);
        allow(COMPLETE, 0xF1, 0xF3, NEEDS_3);
        allow(COMPLETE, 0xF4, 0xF4, AFTER_F4);
        allow(NEEDS_1, 0x80, 0xBF, COMPLETE);
        allow(NEEDS_2, 0x80, 0xBF, NEEDS_1);
        allow(NEEDS_3, 0x80, 0xBF, NEEDS_2);
        allow(AFTER_E0, 0xA0, 0xBF, NEEDS_1);
        allow(AFTER_ED, 0x80, 0x9F, NEEDS_1);
        allow(AFTER_F0, 0x90, 0xBF, NEEDS_2);
        allow(AFTER_F4, 0x80, 0x8F, NEEDS_2);
    }

    private Utf8() {}

    private static void allow(int state, int firstByte, int lastByte, int next) {
        for (int value = firstByte; value <= lastByte; value++) {
            STEPS[value] |= (long) next << state;
        }
    }

    /// Checks a span of an array that runs at least [Words#PADDING] bytes past it.
    public static boolean isValid(byte[] data, int start, int end) {
        // Looking past the end does no harm: at worst it leads to the exact check.
        int position = start;
        while (((Words.getLong(data, position) | Words.getLong(data, position + Long.BYTES)) & Words.HIGH_BITS) == 0) {
            position += 2 * Long.BYTES;
            if (position >= end) {
                return true;
            }
        }
        return isValidFrom(data, position, end);
    }

    private static boolean isValidFrom(byte[] data, int start, int end) {
        long state = COMPLETE;
        for (int position = start; position < end; position++) {
            state = STEPS[data[position] & 0xFF] >>> state;
        }
        return (state & STATE_BITS) == COMPLETE;
    }

    /// The number of characters in valid UTF-8.
    public static int length(byte[] data, int start, int end) {
        int characters = 0;
        for (int position = start; position < end; position++) {
            characters += (data[position] & 0xC0) == 0x80 ? 0 : 1;
        }
        return characters;
    }
}
