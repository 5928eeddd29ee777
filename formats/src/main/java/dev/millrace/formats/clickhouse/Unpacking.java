package dev.millrace.formats.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.JobException;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Utf8;

/// A position in bytes of Native or RowBinary. Each step checks that its bytes are there before it trusts a length.
final class Unpacking {
    /// The bytes end within a block or row. More may follow.
    static final class Incomplete extends RuntimeException {
        private Incomplete() {
            super(null, null, false, false);
        }
    }

    private static final int MAX_LABEL_BYTES = 4 << 20;

    private final byte[] data;
    private final int limit;
    private int position;

    Unpacking(ByteOutput bytes) {
        this.data = bytes.array();
        this.limit = bytes.size();
    }

    static JobException damaged(String sign) {
        return new JobException("it is damaged, or in another format: " + sign);
    }

    /// It runs [Words#PADDING] bytes past the content.
    byte[] data() {
        return data;
    }

    int position() {
        return position;
    }

    void moveTo(int offset) {
        position = offset;
    }

    boolean hasMore() {
        return position < limit;
    }

    /// Steps over some bytes, and returns where they start.
    int take(long bytes) {
        if (bytes > limit - position) {
            throw new Incomplete();
        }
        position += (int) bytes;
        return position - (int) bytes;
    }

    long word() {
        return Words.getLong(data, take(Long.BYTES));
    }

    /// A count that takes a word.
    int count() {
        long count = word();
        if (count < 0 || count > Integer.MAX_VALUE) {
            throw damaged("a count of " + Long.toUnsignedString(count));
        }
        return (int) count;
    }

    /// A count or a length.
    int varint() {
        long value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Packing.VARINT_BITS) {
            byte next = data[take(1)];
            value |= (long) (next & (Packing.VARINT_MORE - 1)) << shift;
            if (next >= 0 && value <= Integer.MAX_VALUE) {
                return (int) value;
            }
        }
        throw damaged("a length of over 2 GiB");
    }

    int columnCount() {
        int count = varint();
        if (count < 1 || count > Schema.MAX_COLUMNS) {
            throw damaged(count + " columns");
        }
        return count;
    }

    /// The name of a column or of a type.
    String label() {
        int length = varint();
        if (length > MAX_LABEL_BYTES) {
            throw damaged("a name of " + length + " bytes");
        }
        int start = take(length);
        if (!Utf8.isValid(data, start, start + length)) {
            throw damaged("a name that is not UTF-8");
        }
        return new String(data, start, length, UTF_8);
    }

    /// Reads the marker at an offset that has been taken.
    boolean isNullAt(int offset) {
        if (data[offset] >>> 1 != 0) {
            throw damaged("a NULL marker of " + data[offset]);
        }
        return data[offset] == 1;
    }

    void skip(WireType type, int count) {
        if (type.width() > 0) {
            take((long) count * type.width());
        } else {
            for (int i = 0; i < count; i++) {
                take(varint());
            }
        }
    }
}
