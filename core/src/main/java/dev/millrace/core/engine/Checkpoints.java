package dev.millrace.core.engine;

import dev.millrace.core.job.Input;
import dev.millrace.core.job.Position;
import dev.millrace.core.job.Staged;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.state.Saved;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Decides when to take a checkpoint, and saves it once its rows are safely staged. The job does not wait for that.
///
/// One is due each time that a step of the input has been read. It is put off by up to another step, for a moment at
/// which it costs the writer little. So a kill loses at most two steps beside what was on its way, and their number,
/// and so their cost, does not grow with the input.
final class Checkpoints implements AutoCloseable {
    private static final int STEPS = 32;
    private static final int MIN_SLICES_PER_STEP = 4;
    private static final int MAX_UNSAVED = 4;

    private final TaskWriters writers;
    private final JobContext context;
    /// How many stored bytes lie before each input, and before the end.
    private final long[] starts;

    private final long stepBytes;
    private final Deque<Supplier<Checkpoint>> unsaved = new ConcurrentLinkedDeque<>();
    private final ExecutorService saver = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().daemon().name("checkpoint").factory());

    /// Saves happen in order, and none after one has failed.
    private CompletableFuture<?> saved = CompletableFuture.completedFuture(true);

    private long lastBytes;
    private int slices;
    private int input;

    Checkpoints(List<Input> inputs, Position from, TaskWriters writers, JobContext context) {
        this.writers = writers;
        this.context = context;
        this.input = from.input();
        this.starts = LongStream.concat(LongStream.of(0), inputs.stream().mapToLong(each -> Math.max(0, each.bytes())))
                .toArray();
        Arrays.parallelPrefix(starts, Long::sum);
        this.lastBytes = storedBytesBefore(from);
        this.stepBytes = starts[inputs.size()] / STEPS;
    }

    /// A codec without restarts does not tell how far it has come, but it is not beyond what has been read.
    private long storedBytesBefore(Position position) {
        Meter meter = context.meter();
        long unread = meter.get(Meter.Count.BYTES_EXPECTED) - meter.get(Meter.Count.BYTES_READ);
        return Math.min(
                starts[position.input()] + position.storedOffset(position.restart() != null),
                starts[starts.length - 1] - unread);
    }

    /// Whether a later run would find the same content in all the inputs.
    static boolean arePinned(List<Input> inputs) {
        return inputs.stream()
                .allMatch(input -> input.bytes() == 0 || !input.etag().isEmpty());
    }

    /// Any source can go on at the start of an input. The slice's writer must be open.
    void before(int sliceInput) {
        if (sliceInput > input) {
            input = sliceInput;
            consider(Position.startOf(input));
        }
    }

    void after(@Nullable Position end) {
        slices++;
        if (end != null) {
            consider(end);
        }
    }

    private void consider(Position position) {
        if (saved.isCompletedExceptionally()) {
            Futures.await(saved);
        }
        long bytes = storedBytesBefore(position);
        long steps = Math.min(slices / MIN_SLICES_PER_STEP, (bytes - lastBytes) / Math.max(1, stepBytes));
        boolean due = steps > 0
                && switch (writers.current().checkpointCost()) {
                    case LOW -> true;
                    case HIGH -> steps > 1;
                    case IMPOSSIBLE -> false;
                };
        if (due) {
            lastBytes = bytes;
            slices = 0;
            take(position);
        }
    }

    private void take(Position position) {
        Supplier<Saved> writer = writers.current().checkpoint();
        CompletableFuture<List<Staged>> finished = writers.finishedSoFar();
        Tally tally = Tally.of(context);
        if (unsaved.size() >= MAX_UNSAVED) {
            unsaved.pollLast();
        }
        unsaved.add(() -> new Checkpoint(position, save(Futures.await(finished)), writer.get(), tally));
        saved = saved.thenRunAsync(this::saveOldest, saver);
    }

    private void saveOldest() {
        Supplier<Checkpoint> oldest = unsaved.poll();
        if (oldest != null) {
            context.journal().replace(Checkpoint.NAME, oldest.get());
        }
    }

    /// For when all rows are staged.
    void dropUnsaved() {
        unsaved.clear();
    }

    static List<Saved> save(List<Staged> staged) {
        return staged.stream().map(task -> Saved.of((Record) task)).toList();
    }

    /// Waits for the saves under way. One that fails only costs a later run some work.
    @Override
    public void close() {
        saved.handle((_, _) -> true).join();
        saver.shutdown();
    }
}
