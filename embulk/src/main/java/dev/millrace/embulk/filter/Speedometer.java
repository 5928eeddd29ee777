package dev.millrace.embulk.filter;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.JobException;
import dev.millrace.core.job.Transform;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.value.TimestampFormat;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/// Passes rows through, logs their rate and may limit it.
///
/// @param label empty for none
/// @param interval between lines; zero for only the first and the last
/// @param bytesPerSecond the limit for all workers together; zero for none
/// @param rowOverhead the bytes that each row counts besides its values
record Speedometer(
        String label,
        Duration interval,
        long bytesPerSecond,
        Duration longestSleep,
        long rowOverhead,
        Map<String, TimestampFormat> timestamps)
        implements Transform {
    private static final double NANOS_PER_SECOND = 1e9;

    @Override
    public Schema schema(Schema input) {
        return input;
    }

    @Override
    public Run start(Schema input, JobContext context) {
        return new Counting(this, input, context);
    }

    private static final class Counting implements Run {
        private final Speedometer settings;
        private final Schema schema;
        private final JobContext context;
        private final long startNanos = System.nanoTime();
        private int workers;
        private SpeedReading total = SpeedReading.ZERO;
        private SpeedReading logged = SpeedReading.ZERO;

        Counting(Speedometer settings, Schema schema, JobContext context) {
            this.settings = settings;
            this.schema = schema;
            this.context = context;
        }

        @Override
        public synchronized UnaryOperator<Batch> newOperator() {
            if (++workers == 1) {
                log(SpeedReading.ZERO);
            }
            var size = new TextSize(schema, settings.timestamps);
            return batch -> {
                long bytes = count(size.of(batch) + settings.rowOverhead * batch.rows(), batch.rows());
                if (settings.bytesPerSecond > 0) {
                    waitUntil((long) (bytes * NANOS_PER_SECOND / settings.bytesPerSecond));
                }
                return batch;
            };
        }

        /// Returns the bytes so far.
        private synchronized long count(long bytes, int rows) {
            total = new SpeedReading(total.bytes() + bytes, total.rows() + rows, elapsedNanos());
            if (settings.interval.isPositive() && total.nanos() - logged.nanos() >= settings.interval.toNanos()) {
                log(logged);
                logged = total;
            }
            return total.bytes();
        }

        private void waitUntil(long dueNanos) {
            try {
                for (long left = dueNanos - elapsedNanos(); left > 0; left = dueNanos - elapsedNanos()) {
                    context.cancellation().throwIfCancelled();
                    TimeUnit.NANOSECONDS.sleep(Math.min(left, settings.longestSleep.toNanos()));
                }
            } catch (InterruptedException e) {
                throw JobException.interrupted(e);
            }
        }

        @Override
        public synchronized void close() {
            workers = 0;
            total = new SpeedReading(total.bytes(), total.rows(), elapsedNanos());
            log(SpeedReading.ZERO);
        }

        private long elapsedNanos() {
            return System.nanoTime() - startNanos;
        }

        private void log(SpeedReading since) {
            context.log().log(Log.Level.INFO, total.describe(settings.label, workers, since));
        }
    }
}
