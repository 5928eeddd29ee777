package dev.millrace.core.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.JobException;
import dev.millrace.core.file.FileAssembler;
import dev.millrace.core.file.FileTarget;
import dev.millrace.core.file.HeldRows;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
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

/// Adds each piece of a [SplitEncoder] to the present file of its partition, or to the next if that is full.
final class SplitWriter implements WritePlan.TaskWriter {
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
        var _ = Futures.all(finished)
                .thenAccept(staged -> outcome.complete(new StagedSplit(staged, names.superseded())));
        return outcome;
    }

    @Override
    public void abort() {
        files.abort();
    }

    private final class Partition {
        private final Iterator<FileTarget> targets;
        private File file;

        Partition(Iterator<FileTarget> targets) {
            this.targets = targets;
            this.file = next(targets);
        }

        /// Returns where the frame ends.
        int add(byte[] pieces, int frame) {
            long maxBytes = sink.maxFileBytes();
            if (maxBytes > 0 && file.hasRows && !file.assembler.hasRoom(pieces, frame, trailerBytes, maxBytes)) {
                file.finish();
                file = next(targets);
            }
            file.hasRows = true;
            return file.assembler.addFrame(pieces, frame);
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
        return new File(target);
    }

    private final class File {
        private final Precondition condition;
        private final ObjectWriter writer;
        private final FileAssembler assembler;
        private boolean hasRows;

        File(FileTarget target) {
            ObjectWriter out = files.create(target.key());
            this.condition = target.condition();
            this.writer = out;
            this.assembler = target.start(store, sink.encoding(), plan.data(), context, held, out::write);
        }

        void finish() {
            assembler.finish();
            finished.add(writer.finish()
                    .thenApply(staged -> new StagedSplit.File(staged, condition))
                    .whenComplete((_, failure) -> {
                        if (failure != null) {
                            outcome.completeExceptionally(failure);
                        }
                    }));
        }
    }
}
