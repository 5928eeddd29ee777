package dev.millrace.core.engine;

import dev.millrace.core.job.Input;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Phases;
import dev.millrace.core.runtime.Stage;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/// What a finished job did. Rows read always equal rows written, rejected and filtered.
///
/// @param shards the files in which rows went to a warehouse; `bytesWritten` is their size
/// @param stages those that took any time, in the order of the data
public record Receipt(
        long rowsRead,
        long rowsWritten,
        long rowsFiltered,
        long bytesRead,
        long bytesWritten,
        long shards,
        double seconds,
        List<StageTime> stages,
        Phases.Times phases,
        Stage bottleneck,
        List<Input> inputs) {

    /// Both times are summed over threads.
    ///
    /// @param busySeconds time spent on the stage's work
    /// @param waitingSeconds time for which other stages were held up by this one
    public record StageTime(Stage stage, double busySeconds, double waitingSeconds) {}

    private static final double NANOS_PER_SECOND = 1e9;

    public static Receipt of(List<Input> inputs, Meter meter, long nanos) {
        List<StageTime> stages = Arrays.stream(Stage.values())
                .filter(stage -> meter.busyNanos(stage) + meter.waitingNanos(stage) > 0)
                .map(stage -> new StageTime(
                        stage, meter.busyNanos(stage) / NANOS_PER_SECOND, meter.waitingNanos(stage) / NANOS_PER_SECOND))
                .toList();
        return new Receipt(
                meter.get(Meter.Count.ROWS_READ),
                meter.get(Meter.Count.ROWS_WRITTEN),
                meter.get(Meter.Count.ROWS_FILTERED),
                meter.get(Meter.Count.BYTES_READ),
                meter.get(Meter.Count.BYTES_WRITTEN),
                meter.get(Meter.Count.SHARDS),
                nanos / NANOS_PER_SECOND,
                stages,
                meter.phases().times(),
                bottleneck(meter),
                inputs);
    }

    /// The bad rows that the job was allowed to skip.
    public long rowsRejected() {
        return rowsRead - rowsWritten - rowsFiltered;
    }

    /// The stage that cost the workers most time. One that mostly waited for the network passes the blame on.
    private static Stage bottleneck(Meter meter) {
        Stage costliest = Collections.max(
                List.of(Stage.values()), Comparator.comparingLong(stage -> costToWorkers(stage, meter)));
        Stage behind = switch (costliest) {
            case DECODE -> Stage.FETCH;
            case WRITE -> Stage.UPLOAD;
            default -> costliest;
        };
        return meter.waitingNanos(behind) > meter.busyNanos(costliest) ? behind : costliest;
    }

    private static long costToWorkers(Stage stage, Meter meter) {
        if (stage == Stage.QUERY) {
            return meter.busyNanos(stage); // To wait for a query is also to wait for the stages that feed it.
        }
        boolean ownThreads = stage == Stage.FETCH || stage == Stage.DECODE || stage == Stage.UPLOAD;
        return meter.waitingNanos(stage) + (ownThreads ? 0 : meter.busyNanos(stage));
    }
}
