package dev.millrace.embulk.input;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.job.Feed;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import java.util.Base64;
import java.util.SplittableRandom;

/// Deals out ranges of row numbers, which the workers fill column by column.
final class RandomFeed implements Feed {
    private static final int NUMBER_BOUND = 10_000;
    private static final int MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1000;

    private static final int STRING_ENTROPY_BYTES = 32;
    private static final int STRING_LENGTH = 43;

    // A zero byte after each value completes its last Base64 group, so one vectorised call encodes a whole column.
    private static final int RAW_STRIDE = STRING_ENTROPY_BYTES + 1;
    private static final int TEXT_STRIDE = STRING_LENGTH + 1;

    private final RandomSource.Seeded plan;
    private final RandomSource source;
    private final Meter meter;
    private final int batchRows;
    private final int endTask;
    private int nextTask;
    private long nextRow;

    RandomFeed(RandomSource.Seeded plan, int firstTask, int endTask, JobContext context) {
        this.plan = plan;
        this.source = plan.source();
        this.meter = context.meter();
        int rowBytes = source.columns().stream()
                .mapToInt(values -> values == RandomValues.STRING ? TEXT_STRIDE : Long.BYTES)
                .sum();
        this.batchRows = Math.clamp(
                source.rowsPerTask(), 1, Math.max(1, context.resources().sliceBytes() / rowBytes));
        this.nextTask = firstTask;
        this.endTask = endTask;
    }

    @Override
    public Cursor newCursor() {
        return new Generator();
    }

    @Override
    public Stage supplier() {
        return Stage.GENERATE;
    }

    private final class Generator implements Cursor {
        private final Batch batch = new Batch(source.schema());
        private final byte[] raw = new byte[batchRows * RAW_STRIDE];
        private int task;
        private long firstRow;
        private int rows;

        @Override
        public boolean claim() {
            if (nextTask == endTask) {
                return false;
            }
            task = nextTask;
            firstRow = nextRow;
            rows = (int) Math.min(batchRows, source.rowsPerTask() - firstRow);
            nextRow += rows;
            if (nextRow == source.rowsPerTask()) {
                nextTask++;
                nextRow = 0;
            }
            return true;
        }

        @Override
        public int input() {
            return task;
        }

        @Override
        public Batch read() {
            try (var _ = meter.busy(Stage.GENERATE)) {
                var random = new SplittableRandom(plan.seed() + task * source.rowsPerTask() + firstRow);
                batch.reset(rows);
                for (int index = 0; index < source.columns().size(); index++) {
                    Column column = batch.column(index);
                    switch (source.columns().get(index)) {
                        case INTEGER -> fillIntegers((LongColumn) column, NUMBER_BOUND, random);
                        case BOOLEAN -> fillIntegers((LongColumn) column, 2, random);
                        case PRIMARY_KEY -> fillKeys((LongColumn) column);
                        case FLOAT -> fillFloats((DoubleColumn) column, random);
                        case STRING -> fillStrings((BytesColumn) column, random);
                        case DATE -> fillInstants((InstantColumn) column, random);
                    }
                }
                return batch;
            }
        }

        private void fillIntegers(LongColumn column, long bound, SplittableRandom random) {
            long[] values = column.values();
            for (int row = 0; row < rows; row++) {
                values[row] = below(bound, random);
            }
        }

        private void fillKeys(LongColumn column) {
            long[] values = column.values();
            for (int row = 0; row < rows; row++) {
                values[row] = firstRow + row;
            }
        }

        private void fillFloats(DoubleColumn column, SplittableRandom random) {
            double[] values = column.values();
            for (int row = 0; row < rows; row++) {
                values[row] = random.nextDouble(NUMBER_BOUND);
            }
        }

        private void fillInstants(InstantColumn column, SplittableRandom random) {
            for (int row = 0; row < rows; row++) {
                column.seconds()[row] = below(plan.nowSeconds(), random);
                column.nanos()[row] = (int) below(MICROS_PER_SECOND, random) * NANOS_PER_MICRO;
            }
        }

        private void fillStrings(BytesColumn column, SplittableRandom random) {
            int textBytes = batchRows * TEXT_STRIDE + Words.PADDING;
            if (column.data().length < textBytes) {
                column.setData(new byte[textBytes]);
            }
            for (int row = 0; row < rows; row++) {
                for (int at = 0; at < STRING_ENTROPY_BYTES; at += Long.BYTES) {
                    Words.putLong(raw, row * RAW_STRIDE + at, random.nextLong());
                }
                column.starts()[row] = row * TEXT_STRIDE;
                column.ends()[row] = row * TEXT_STRIDE + STRING_LENGTH;
            }
            Base64.getUrlEncoder().encode(raw, column.data());
        }
    }

    /// Scales 64 random bits to the bound, which takes no division.
    private static long below(long bound, SplittableRandom random) {
        return Math.unsignedMultiplyHigh(random.nextLong(), bound);
    }
}
