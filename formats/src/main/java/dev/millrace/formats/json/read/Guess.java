package dev.millrace.formats.json.read;

import dev.millrace.core.bytes.Words;

/// Scans a chunk from where a record probably starts, without knowing the text before it.
final class Guess {
    private static final long LINE_FEEDS = Words.repeat((byte) '\n');

    private Guess() {}

    /// A brace at the start of a line is nearly sure to open a record. Failing that, one that follows a closing brace
    /// may; if it belongs to a nested array, the scan soon meets a flaw, and the search goes on from there.
    ///
    /// @param skips whether bad records are passed over, which they can be only from a sure start
    static ObjectScanner.Stop scan(ObjectScanner scanner, byte[] data, int limit, boolean skips) {
        int start = braceStartingLine(data, limit);
        boolean sure = start < limit;
        scanner.skips = skips && sure;
        int from = 0;
        while (true) {
            scanner.reset(sure ? start : braceAfterObject(data, from, limit));
            ObjectScanner.Stop stop = scanner.scan(data, limit, null);
            Flaw flaw = scanner.flaw();
            if (sure || flaw == null) {
                return stop;
            }
            from = flaw.position + 1;
        }
    }

    private static int braceStartingLine(byte[] data, int limit) {
        for (int at = 0; at < limit; at += Long.BYTES) {
            for (long found = Words.equalBytes(Words.getLong(data, at), LINE_FEEDS); found != 0; found &= found - 1) {
                int next = at + (Long.numberOfTrailingZeros(found) >>> 3) + 1;
                if (next < limit && data[next] == '{') {
                    return next;
                }
            }
        }
        return limit;
    }

    private static int braceAfterObject(byte[] data, int from, int limit) {
        boolean afterObject = false;
        for (int at = from; at < limit; at++) {
            byte next = data[at];
            if (next == '{' && afterObject) {
                return at;
            }
            afterObject = next == '}' || (afterObject && (next == ',' || Character.isWhitespace(next)));
        }
        return limit;
    }
}
