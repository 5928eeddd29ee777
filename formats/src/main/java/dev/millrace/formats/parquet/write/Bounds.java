package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/// The least and the greatest of some values, by which readers skip row groups.
final class Bounds {
    /// Longer strings are cut, so that the footer stays small.
    static final int MAX_BYTES = 64;

    /// Integers are copied to an array so many at a time, because only there does the JIT scan them with vectors.
    private static final int BLOCK_VALUES = 2048;

    private static final int CONTINUATION_MASK = 0xC0;
    private static final int CONTINUATION = 0x80;
    private static final int LAST_CONTINUATION = 0xBF;
    private static final int LAST_ASCII = 0x7F;
    private static final int LAST_BYTE = 0xFF;

    private final Layout layout;

    /// Of a long string, these hold one byte more than [#MAX_BYTES].
    private final byte[] min;

    private final byte[] max;

    private Bounds(Layout layout, byte[] min, byte[] max) {
        this.layout = layout;
        this.min = min;
        this.max = max;
    }

    /// Scans the first `count` values of a padded array. Returns null if there is none.
    static @Nullable Bounds of(Layout layout, byte[] values, int count) {
        if (count == 0) {
            return null;
        }
        return switch (layout) {
            case INT32 -> ofInts(layout, values, count, 0);
            case UINT32 -> ofInts(layout, values, count, Integer.MIN_VALUE);
            case INT64 -> ofLongs(layout, values, count, 0);
            case UINT64 -> ofLongs(layout, values, count, Long.MIN_VALUE);
            case FLOAT, DOUBLE -> ofFloating(layout, values, count);
            case BOOLEAN, INT128, UINT128, TEXT, BINARY -> ofBytes(layout, values, count);
        };
    }

    /// @param flip the sign bit for unsigned numbers, which then compare like signed ones
    private static Bounds ofInts(Layout layout, byte[] values, int count, int flip) {
        int least = Integer.MAX_VALUE;
        int greatest = Integer.MIN_VALUE;
        IntBuffer source =
                ByteBuffer.wrap(values).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        int[] block = new int[Math.min(count, BLOCK_VALUES)];
        for (int from = 0; from < count; from += block.length) {
            source.get(Math.min(from, count - block.length), block); // The last may overlap the one before.
            least = Math.min(least, least(block, flip));
            greatest = Math.max(greatest, greatest(block, flip));
        }
        return new Bounds(layout, bytes(layout, least ^ flip), bytes(layout, greatest ^ flip));
    }

    private static int least(int[] block, int flip) {
        int least = Integer.MAX_VALUE;
        for (int value : block) {
            least = Math.min(least, value ^ flip);
        }
        return least;
    }

    private static int greatest(int[] block, int flip) {
        int greatest = Integer.MIN_VALUE;
        for (int value : block) {
            greatest = Math.max(greatest, value ^ flip);
        }
        return greatest;
    }

    private static Bounds ofLongs(Layout layout, byte[] values, int count, long flip) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            long value = Words.getLong(values, i * Long.BYTES) ^ flip;
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        return new Bounds(layout, bytes(layout, least ^ flip), bytes(layout, greatest ^ flip));
    }

    /// A NaN becomes both bounds. A zero stands for both zeros, as the format asks.
    private static Bounds ofFloating(Layout layout, byte[] values, int count) {
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            double value = layout.floating(values, i * layout.width());
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        return new Bounds(
                layout,
                floatBytes(layout, least == 0 ? -0.0 : least),
                floatBytes(layout, greatest == 0 ? 0 : greatest));
    }

    private static byte[] floatBytes(Layout layout, double value) {
        return bytes(
                layout, layout == Layout.FLOAT ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value));
    }

    private static byte[] bytes(Layout layout, long bits) {
        byte[] word = new byte[Long.BYTES];
        Words.putLong(word, 0, bits);
        return Arrays.copyOf(word, layout.width());
    }

    /// Most values are ruled out by their first word.
    private static Bounds ofBytes(Layout layout, byte[] values, int count) {
        int least = 0;
        int greatest = 0;
        long leastWord = firstWord(layout, values, 0);
        long greatestWord = leastWord;
        for (int i = 0, at = 0; i < count; i++, at = layout.start(at) + layout.length(values, at)) {
            long word = firstWord(layout, values, at);
            if (word < leastWord || (word == leastWord && precedes(layout, values, at, least))) {
                least = at;
                leastWord = word;
            } else if (word > greatestWord || (word == greatestWord && precedes(layout, values, greatest, at))) {
                greatest = at;
                greatestWord = word;
            }
        }
        return new Bounds(layout, head(layout, values, least), head(layout, values, greatest));
    }

    /// A signed number that is ordered as the first eight bytes of the value are.
    private static long firstWord(Layout layout, byte[] values, int at) {
        int length = layout.length(values, at);
        long mask = length >= Long.BYTES ? -1L : (1L << (length * Byte.SIZE)) - 1;
        long word = Long.reverseBytes(Words.getLong(values, layout.start(at)) & mask);
        return layout == Layout.INT128 ? word : word ^ Long.MIN_VALUE;
    }

    /// For values with the same first word, and so the same sign.
    private static boolean precedes(Layout layout, byte[] values, int left, int right) {
        int leftEnd = layout.start(left) + layout.length(values, left);
        int rightEnd = layout.start(right) + layout.length(values, right);
        return Arrays.compareUnsigned(values, layout.start(left), leftEnd, values, layout.start(right), rightEnd) < 0;
    }

    private static byte[] head(Layout layout, byte[] values, int at) {
        int start = layout.start(at);
        return Arrays.copyOfRange(values, start, start + Math.min(layout.length(values, at), MAX_BYTES + 1));
    }

    Bounds union(Bounds other) {
        return new Bounds(
                layout,
                layout.compare(min, other.min) <= 0 ? min : other.min,
                layout.compare(max, other.max) >= 0 ? max : other.max);
    }

    /// States the bounds, unless there is a NaN: readers disagree on its place, and would skip rows that match.
    void addTo(Statistics statistics) {
        boolean hasNaN = (layout == Layout.FLOAT || layout == Layout.DOUBLE) && Double.isNaN(layout.floating(max, 0));
        byte[] upper = max.length <= MAX_BYTES ? max : shortUpperBound();
        if (!hasNaN && upper != null) {
            statistics
                    .setMin_value(min.length <= MAX_BYTES ? min : shortLowerBound())
                    .setIs_min_value_exact(min.length <= MAX_BYTES)
                    .setMax_value(upper)
                    .setIs_max_value_exact(max.length <= MAX_BYTES);
        }
    }

    private byte[] shortLowerBound() {
        int length = MAX_BYTES;
        while (length > 0 && !endsCharacter(min, length - 1)) {
            length--;
        }
        return Arrays.copyOf(min, length);
    }

    /// A prefix with its last byte raised, which in text must leave a valid character. Null if no byte can be raised.
    private byte @Nullable [] shortUpperBound() {
        for (int last = MAX_BYTES - 1; last >= 0; last--) {
            int value = Byte.toUnsignedInt(max[last]);
            boolean canRise =
                    layout == Layout.TEXT ? value != LAST_ASCII && value < LAST_CONTINUATION : value < LAST_BYTE;
            if (canRise && endsCharacter(max, last)) {
                byte[] bound = Arrays.copyOf(max, last + 1);
                bound[last]++;
                return bound;
            }
        }
        return null;
    }

    private boolean endsCharacter(byte[] value, int index) {
        return layout != Layout.TEXT || (value[index + 1] & CONTINUATION_MASK) != CONTINUATION;
    }
}
