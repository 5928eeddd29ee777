package dev.millrace.formats.guess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.csv.read.SampleRecord;
import java.util.Arrays;
import java.util.List;
/// A stretch of an object's decoded text, without a byte-order mark.
///
/// @param whole whether it is all of the object

@SuppressWarnings("ArrayRecordComponent") // Never compared or kept.
record Excerpt(byte[] bytes, boolean whole) {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    /// A stretch from the middle of an object may start anywhere in a record, and these many are not to be trusted.
    private static final int UNSURE_RECORDS = 2;

    static Excerpt ofStart(byte[] bytes, boolean whole) {
        int length = BYTE_ORDER_MARK.length;
        boolean marked = Arrays.equals(BYTE_ORDER_MARK, 0, length, bytes, 0, Math.min(length, bytes.length));
        return new Excerpt(marked ? Arrays.copyOfRange(bytes, length, bytes.length) : bytes, whole);
    }

    /// One character for each byte.
    String text() {
        return new String(bytes, ISO_8859_1);
    }

    Excerpt cut(int length) {
        return length >= bytes.length ? this : new Excerpt(Arrays.copyOf(bytes, length), false);
    }

    Excerpt afterLines(int lines) {
        int at = 0;
        for (int left = lines; left > 0 && at < bytes.length; at++) {
            boolean pair = bytes[at] == '\r' && at + 1 < bytes.length && bytes[at + 1] == '\n';
            left -= bytes[at] == '\n' || (bytes[at] == '\r' && !pair) ? 1 : 0;
        }
        return at == 0 ? this : new Excerpt(Arrays.copyOfRange(bytes, at, bytes.length), whole);
    }

    List<SampleRecord> records(CsvDialect dialect, int limit) {
        return SampleRecord.scan(dialect, bytes, whole, limit);
    }

    /// The records of a stretch from the middle of an object, or none if it may have been entered inside quotes.
    List<SampleRecord> midwayRecords(CsvDialect dialect, int width) {
        List<SampleRecord> all = records(dialect, Integer.MAX_VALUE);
        List<SampleRecord> later = all.subList(Math.min(UNSURE_RECORDS, all.size()), all.size());
        return later.stream().allMatch(record -> record.width() == width) ? later : List.of();
    }
}
