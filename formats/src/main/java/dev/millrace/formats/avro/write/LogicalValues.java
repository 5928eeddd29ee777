package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.formats.value.BadValue;

/// Converts decimals and times to the bytes and counts that stand for them in Avro.
final class LogicalValues {
    private static final long NANOS_PER_MICRO = 1000;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private LogicalValues() {}

    /// Spells an unscaled number as the fewest bytes of big-endian two's complement.
    static void unscaled(Column decimals, int row, ByteOutput out) {
        long low = decimals instanceof Int128Column wide ? wide.lows()[row] : ((LongColumn) decimals).values()[row];
        boolean narrow = !(decimals instanceof Int128Column wide) || wide.highs()[row] == low >> 63;
        long top = narrow ? low : ((Int128Column) decimals).highs()[row];
        // One bit more than the magnitude has, for the sign.
        int topBytes = (Long.SIZE - Long.numberOfLeadingZeros(top ^ (top >> 63))) / Byte.SIZE + 1;
        byte[] bytes = out.reserve(2 * Long.BYTES);
        Words.putLong(bytes, out.size(), Long.reverseBytes(top << (Long.SIZE - Byte.SIZE * topBytes)));
        Words.putLong(bytes, out.size() + topBytes, Long.reverseBytes(low));
        out.setSize(out.size() + topBytes + (narrow ? 0 : Long.BYTES));
    }

    /// For a time of day that has no finer digits.
    static void microOfDay(Column times, Column counts, int row) {
        ((LongColumn) counts).values()[row] = ((LongColumn) times).values()[row] / NANOS_PER_MICRO;
    }

    /// For an instant that has no finer digits.
    static void epochMicros(Column instants, Column counts, int row) {
        var from = (InstantColumn) instants;
        ((LongColumn) counts).values()[row] =
                count(from.seconds()[row], MICROS_PER_SECOND, from.nanos()[row] / NANOS_PER_MICRO);
    }

    static void epochNanos(Column instants, Column counts, int row) {
        var from = (InstantColumn) instants;
        ((LongColumn) counts).values()[row] = count(from.seconds()[row], NANOS_PER_SECOND, from.nanos()[row]);
    }

    private static long count(long seconds, long unitsPerSecond, long units) {
        try {
            return Math.addExact(Math.multiplyExact(seconds, unitsPerSecond), units);
        } catch (ArithmeticException _) {
            throw new BadValue(
                    "lies too far from 1970 for Avro to count it", "declare at most 6 digits after the second");
        }
    }
}
