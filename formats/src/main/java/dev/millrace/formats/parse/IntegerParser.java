package dev.millrace.formats.parse;

import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;

/// Reads integers with an optional sign, and checks their range.
final class IntegerParser extends ValueParser {
    private static final int MAX_DIGITS = 20;

    /// A column that has had a long or signed value probably has more.
    private static final int RETRY_SHORT_AFTER = 32;

    private final DataType.Int type;
    private final LongColumn column;

    /// The largest value that fits both the type and a `long`.
    private final long max;

    /// Whether a leading zero makes a value unusual, so that an [InferredParser] need not look at the usual ones.
    private final boolean strict;

    private int callsUntilShort;

    IntegerParser(DataType.Int type, LongColumn column, boolean strict) {
        this.strict = strict;
        this.type = type;
        this.column = column;
        this.max = type.max() < 0 ? Long.MAX_VALUE : type.max();
    }

    @Override
    public int parseUsual(Spans spans, int from, int to) {
        if (callsUntilShort == 0 && parseShort(spans, from, to)) {
            return to;
        }
        callsUntilShort = (callsUntilShort == 0 ? RETRY_SHORT_AFTER : callsUntilShort) - 1;
        return parseSigned(spans, from, to);
    }

    /// Converts rows that all have one to eight digits and nothing else, as most integers do. Only the loading is done
    /// value by value: the loops after it have no branch, so the JIT runs them on vectors.
    private boolean parseShort(Spans spans, int from, int to) {
        long[] values = column.values();
        return (strict ? loadStrictly(spans, values, from, to) : load(spans, values, from, to))
                && areDigits(values, from, to)
                && fold(values, from, to);
    }

    private static boolean load(Spans spans, long[] values, int from, int to) {
        byte[] data = spans.data();
        int[] starts = spans.starts();
        int[] ends = spans.ends();
        int lengths = 0;
        for (int row = from, index = spans.index(from); row < to; row++, index += spans.stride()) {
            int length = ends[index] - starts[index];
            values[row] = Digits.load(data, starts[index], length);
            lengths |= length - 1;
        }
        return (lengths & -Long.BYTES) == 0;
    }

    private static boolean loadStrictly(Spans spans, long[] values, int from, int to) {
        byte[] data = spans.data();
        int[] starts = spans.starts();
        int[] ends = spans.ends();
        int lengths = 0;
        for (int row = from, index = spans.index(from); row < to; row++, index += spans.stride()) {
            int start = starts[index];
            int length = ends[index] - start;
            values[row] = Digits.load(data, start, length);
            // Both are negative for a zero that more digits follow.
            lengths |= (length - 1) | ((data[start] - '1') & (1 - length) & Integer.MIN_VALUE);
        }
        return (lengths & -Long.BYTES) == 0;
    }

    private static boolean areDigits(long[] values, int from, int to) {
        long faults = 0;
        for (int row = from; row < to; row++) {
            faults |= Digits.faults(values[row]);
        }
        return faults == 0;
    }

    /// Every type's maximum is all ones, so one test of all the values' bits together checks their range.
    private boolean fold(long[] values, int from, int to) {
        for (int row = from; row < to; row++) {
            values[row] = Digits.value(values[row]);
        }
        long bits = 0;
        for (int row = from; row < to; row++) {
            bits |= values[row];
        }
        return bits <= max;
    }

    /// Up to 18 digits, after a minus sign that costs no branch.
    private int parseSigned(Spans spans, int from, int to) {
        byte[] data = spans.data();
        long[] values = column.values();
        long min = type.min();
        for (int row = from, index = spans.index(from); row < to; row++, index += spans.stride()) {
            int start = spans.starts()[index];
            int end = spans.ends()[index];
            int minus = Digits.minusAt(data, start);
            long magnitude = Digits.parse(data, start + minus, end);
            long value = (magnitude ^ -minus) + minus;
            if (magnitude < 0
                    || start + minus >= end
                    || value < min
                    || value > max
                    || (strict && ((data[start + minus] - '1') & (start + minus + 1 - end)) < 0)) {
                return row;
            }
            values[row] = value;
        }
        return to;
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        int first = Digits.skipSign(data, start);
        if (first >= end || Digits.skip(data, first, end) < end) {
            throw NumberHints.notAnInteger(data, start, end);
        }
        while (first < end && data[first] == '0') {
            first++;
        }
        // The last two digits are kept apart, so that the rest always fits a long.
        int split = Math.max(first, end - 2);
        long hundreds = Digits.parse(data, first, split);
        long magnitude = hundreds * 100 + Digits.parse(data, split, end);
        boolean overflows = end - first > MAX_DIGITS
                || Math.unsignedMultiplyHigh(hundreds, 100) != 0
                || Long.compareUnsigned(magnitude, hundreds * 100) < 0;
        boolean negative = data[start] == '-';
        if (overflows || Long.compareUnsigned(magnitude, negative ? -type.min() : type.max()) > 0) {
            throw new BadValue(
                    "is out of range for " + type + " (" + type.min() + " to " + Long.toUnsignedString(type.max())
                            + ")",
                    negative && !type.signed() ? "declare a signed type" : "declare a wider type");
        }
        column.values()[row] = negative ? -magnitude : magnitude;
    }
}
