package dev.millrace.formats.parquet.read;

import dev.millrace.core.bytes.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/// The values of a page as they are stored plainly, with any of them within reach. All lie within the array.
final class Values {
    private final byte[] data;
    private final int first;
    private final int width;
    private final byte @Nullable [] offsets;
    private final int gap;

    private Values(byte[] data, int first, int width, byte @Nullable [] offsets, int gap) {
        this.data = data;
        this.first = first;
        this.width = width;
        this.offsets = offsets;
        this.gap = gap;
    }

    /// Values of `width` bytes each.
    static Values fixed(byte[] data, int first, int width) {
        return new Values(data, first, width, null, 0);
    }

    /// @param offsets an `int` for the start of each value, and one more for where another would start
    /// @param gap the bytes between one value and the next
    static Values varying(byte[] data, byte[] offsets, int gap) {
        return new Values(data, 0, 0, offsets, gap);
    }

    byte[] data() {
        return data;
    }

    /// Zero if it varies.
    int width() {
        return width;
    }

    int start(int index) {
        return offsets == null ? first + index * width : Words.getInt(offsets, index * Integer.BYTES);
    }

    int end(int index) {
        return start(index + 1) - gap;
    }

    /// A view for copying values of fixed width in bulk.
    ByteBuffer buffer(int from, int count) {
        return ByteBuffer.wrap(data, start(from), count * width).order(ByteOrder.LITTLE_ENDIAN);
    }
}
