package dev.millrace.core.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.JobException;
import dev.millrace.core.file.FileAssembler;
import dev.millrace.core.file.FileTarget;
import dev.millrace.core.file.HeldRows;
import dev.millrace.core.file.OpenFile;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Saved;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.Store;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/// Adds each piece of a [SplitEncoder] to the present file of its partition, or to the next if that is full.
final class SplitWriter implements WritePlan.TaskWriter {
    private record Mark(List<PartitionMark> partitions, List<StagedSplit.File> finished) {}

    /// @param files how many the partition has, the open one included
    private record PartitionMark(String stem, int files, String key, Precondition condition, Saved file) {}

    private final SplitPlan plan;
    private final SplitSink sink;
    private final Store store;
    private final JobContext context;
    private final HeldRows held;
    private final FileNames names;
    private final OpenFiles files;
    private final int trailerBytes;
    private final Map<String, Partition> partitions = new LinkedHashMap<>();
    private final Set<String> keys = new HashSet<>();
    private final List<CompletableFuture<StagedSplit.File>> finished = new ArrayList<>();

    /// Fails as soon as any file does.
    private final CompletableFuture<Staged> outcome = new CompletableFuture<>();

    SplitWriter(SplitPlan plan, JobContext context) {
        this.plan = plan;
        this.sink = plan.sink();
        this.store = context.get(sink.store());
        this.context = context;
        this.held = new HeldRows(context.resources());
        this.names = new FileNames(plan, context);
        this.files = new OpenFiles(sink.store(), context);
        this.trailerBytes = FileAssembler.trailerBytes(sink.encoding());
    }

    /// Takes up the files of an earlier run.
    SplitWriter reopened(Saved checkpoint) {
        Mark mark = checkpoint.as(Mark.class);
        for (StagedSplit.File file : mark.finished) {
            keys.add(file.object().key());
            finished.add(CompletableFuture.completedFuture(file));
        }
        try {
            mark.partitions.forEach(partition -> partitions.put(partition.stem, new Partition(partition)));
        } catch (RuntimeException | Error e) {
            suspend();
            throw e;
        }
        return this;
    }

    @Override
    public Cost checkpointCost() {
        Cost cost = Cost.LOW;
        for (Iterator<Partition> each = partitions.values().iterator(); each.hasNext() && cost != Cost.IMPOSSIBLE; ) {
            cost = cost.and(each.next().file.content.checkpointCost());
        }
        return cost;
    }

    @Override
    public Supplier<Saved> checkpoint() {
        List<Supplier<PartitionMark>> open = partitions.entrySet().stream()
                .map(entry -> entry.getValue().checkpoint(entry.getKey()))
                .toList();
        CompletableFuture<List<StagedSplit.File>> whole = Futures.all(List.copyOf(finished));
        return () -> Saved.of(new Mark(open.stream().map(Supplier::get).toList(), Futures.await(whole)));
    }

    @Override
    public void suspend() {
        files.stop(ObjectWriter::suspend);
    }

    @Override
    public void write(ByteOutput encoded, int rows) {
        byte[] pieces = encoded.array();
        for (int piece = 0; piece < encoded.size(); ) {
            int stemLength = Words.getInt(pieces, piece);
            Partition partition = partition(new String(pieces, piece + Integer.BYTES, stemLength, UTF_8));
            piece = partition.add(pieces, piece + Integer.BYTES + stemLength);
        }
    }

    private Partition partition(String stem) {
        if (partitions.size() == SplitSink.MAX_PARTITIONS && !partitions.containsKey(stem)) {
            throw SplitSink.tooManyPartitions();
        }
        return partitions.computeIfAbsent(stem, _ -> new Partition(names.claim(stem)));
    }

    @Override
    public CompletableFuture<Staged> finish() {
        if (sink.partitioning() instanceof Partitioning.None single) {
            partition(single.stem()); // Even without rows there is a file.
        }
        partitions.values().forEach(partition -> partition.file.finish());
        files.close();
        Futures.forward(
                Futures.all(finished).thenApply(staged -> new StagedSplit(staged, names.superseded())), outcome);
        return outcome;
    }

    @Override
    public void abort() {
        files.stop(ObjectWriter::abort);
    }

    private final class Partition {
        private final Iterator<FileTarget> targets;
        private File file;
        private int count = 1;

        Partition(Iterator<FileTarget> targets) {
            this.targets = targets;
            this.file = next(targets);
        }

        Partition(PartitionMark mark) {
            this.targets = names.claim(mark.stem);
            this.count = mark.files;
            for (int taken = 0; taken < count && targets.hasNext(); taken++) {
                var _ = targets.next();
            }
            keys.add(mark.key);
            this.file = new File(
                    mark.key,
                    mark.condition,
                    OpenFile.reopen(
                            mark.file,
                            saved -> files.reopen(mark.key, saved),
                            sink.encoding(),
                            plan.data(),
                            context,
                            held));
            file.hasRows = true;
        }

        Supplier<PartitionMark> checkpoint(String stem) {
            File open = file;
            int number = count;
            Supplier<Saved> content = open.content.checkpoint();
            return () -> new PartitionMark(stem, number, open.key, open.condition, content.get());
        }

        /// Returns where the frame ends.
        int add(byte[] pieces, int frame) {
            long maxBytes = sink.maxFileBytes();
            if (maxBytes > 0
                    && file.hasRows
                    && !file.content.assembler().hasRoom(pieces, frame, trailerBytes, maxBytes)) {
                file.finish();
                file = next(targets);
                count++;
            }
            file.hasRows = true;
            return file.content.assembler().addFrame(pieces, frame);
        }
    }

    private File next(Iterator<FileTarget> targets) {
        if (outcome.isCompletedExceptionally()) {
            Futures.await(outcome);
        }
        if (keys.size() == SplitSink.MAX_FILES || !targets.hasNext()) {
            throw new JobException("the output would have more than " + SplitSink.MAX_FILES
                    + " files; choose fewer partitions, or larger files");
        }
        FileTarget target = targets.next();
        if (!keys.add(target.key())) {
            throw new JobException("two partitions would both be written to " + store.describe(target.key()));
        }
        ObjectWriter out = files.create(target.key());
        FileAssembler assembler = target.start(store, sink.encoding(), plan.data(), context, held, out::write);
        return new File(target.key(), target.condition(), new OpenFile(assembler, out));
    }

    private final class File {
        private final String key;
        private final Precondition condition;
        private final OpenFile content;
        private boolean hasRows;

        File(String key, Precondition condition, OpenFile content) {
            this.key = key;
            this.condition = condition;
            this.content = content;
        }

        void finish() {
            finished.add(content.finish()
                    .thenApply(staged -> new StagedSplit.File(staged, condition))
                    .whenComplete((_, failure) -> {
                        if (failure != null) {
                            outcome.completeExceptionally(failure);
                        }
                    }));
        }
    }
}
