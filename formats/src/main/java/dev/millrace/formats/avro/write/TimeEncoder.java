package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.formats.print.CellPrinter;
import dev.millrace.formats.print.Cells;
import dev.millrace.formats.value.BadValue;

/// Encodes instants and times of day as a count from the epoch or from midnight.
///
/// @param inNanos whether it counts nanoseconds instead of microseconds
record TimeEncoder(Branch branch, boolean inNanos) implements CellPrinter {
    private static final long NANOS_PER_MICRO = 1000;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    @Override
    public long prepare(Column column, int rows) {
        return Branch.MAX_BYTES + Varints.MAX_BYTES;
    }

    @Override
    public void print(Column column, Cells cells) {
        byte[] out = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            long count = column instanceof InstantColumn instants
                    ? count(instants.seconds()[row], instants.nanos()[row])
                    : count(0, ((LongColumn) column).values()[row]);
            cells.finish(row, Varints.put(out, branch.put(out, cells.start(row)), count));
        }
    }

    private long count(long seconds, long nanos) {
        if (!inNanos && nanos % NANOS_PER_MICRO != 0) {
            throw new BadValue("is finer than the microseconds that Avro counts", "declare it as String");
        }
        try {
            return inNanos
                    ? Math.addExact(Math.multiplyExact(seconds, NANOS_PER_SECOND), nanos)
                    : Math.addExact(Math.multiplyExact(seconds, MICROS_PER_SECOND), nanos / NANOS_PER_MICRO);
        } catch (ArithmeticException _) {
            throw new BadValue(
                    "lies too far from 1970 for Avro to count it",
                    inNanos ? "declare at most 6 digits after the second" : null);
        }
    }
}
