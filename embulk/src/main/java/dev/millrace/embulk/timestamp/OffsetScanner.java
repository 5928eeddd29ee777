package dev.millrace.embulk.timestamp;

import static java.nio.charset.StandardCharsets.US_ASCII;

/// Reads the zone within a timestamp: `+09`, `+0900`, `+09:00:00`, `Z`, `JST` or `UTC+9`. For one thread.
final class OffsetScanner {
    static final int NO_MATCH = -1;

    private static final int MAX_OFFSET = 18 * 3600;
    private static final int MAX_DIGITS = 6;

    /// A file has few abbreviations, so those seen are kept here, each packed into a word.
    private final long[] names = new long[8];

    private final int[] nameOffsets = new int[names.length];
    private int nextSlot;
    private int offset;

    /// The seconds ahead of UTC that the last scan found.
    int offset() {
        return offset;
    }

    /// Returns where the zone that begins at `start` ends, or [#NO_MATCH].
    int scan(byte[] data, int start, int end) {
        if (isSign(data, start, end)) {
            return scanNumber(data, start, end);
        }
        long name = 0;
        int at = start;
        for (; at < end && at - start < Long.BYTES && Ascii.isLetter(data[at]); at++) {
            name = name << Byte.SIZE | data[at];
        }
        if (at == start || !lookUp(name, data, start, at)) {
            return NO_MATCH;
        }
        boolean relativeToUtc = offset == 0 && at - start > 1 && isSign(data, at, end);
        return relativeToUtc ? scanNumber(data, at, end) : at;
    }

    private static boolean isSign(byte[] data, int at, int end) {
        return at + 1 < end && (data[at] == '+' || data[at] == '-') && Ascii.isDigit(data[at + 1]);
    }

    private boolean lookUp(long name, byte[] data, int start, int end) {
        for (int slot = 0; slot < names.length; slot++) {
            if (names[slot] == name) {
                offset = nameOffsets[slot];
                return true;
            }
        }
        Integer found = ZoneAbbreviations.offsetOf(new String(data, start, end - start, US_ASCII));
        if (found == null) {
            return false;
        }
        offset = found;
        names[nextSlot] = name;
        nameOffsets[nextSlot] = offset;
        nextSlot = (nextSlot + 1) % names.length;
        return true;
    }

    private int scanNumber(byte[] data, int sign, int end) {
        int at = sign + 1;
        int packed = 0;
        int digits = 0;
        for (; at < end && digits < MAX_DIGITS && Ascii.isDigit(data[at]); digits++) {
            packed = packed * 10 + data[at++] - '0';
        }
        // Brings every spelling to the six digits hhmmss.
        for (; digits < MAX_DIGITS - 1; digits += 2) {
            packed *= 100;
            if (at + 2 < end && data[at] == ':' && Ascii.isDigit(data[at + 1]) && Ascii.isDigit(data[at + 2])) {
                packed += (data[at + 1] - '0') * 10 + data[at + 2] - '0';
                at += 3;
            }
        }
        int minutes = packed / 100 % 100;
        int seconds = packed % 100;
        int total = packed / 10_000 * 3600 + minutes * 60 + seconds;
        offset = data[sign] == '-' ? -total : total;
        return minutes < 60 && seconds < 60 && total <= MAX_OFFSET ? at : NO_MATCH;
    }
}
