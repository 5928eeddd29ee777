package dev.millrace.core.file;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// Deals a task's encoded batches to its files in turn.
final class FileTaskWriter implements WritePlan.TaskWriter {

    private final List<ObjectWriter> files = new ArrayList<>();
    private final List<FileAssembler> assemblers = new ArrayList<>();
    private int turn;

    FileTaskWriter(Store store, List<FileTarget> targets, Encoding encoding, Schema schema, JobContext context) {
        var held = new HeldRows(context.resources());
        try {
            for (FileTarget target : targets) {
                ObjectWriter file = store.create(target.key(), target.expectedBytes());
                files.add(file);
                assemblers.add(target.start(store, encoding, schema, context, held, file::write));
            }
        } catch (RuntimeException | Error e) {
            abort();
            throw e;
        }
    }

    @Override
    public void write(ByteOutput encoded, int rows) {
        assemblers.get(turn).add(encoded);
        turn = (turn + 1) % files.size();
    }

    @Override
    public CompletableFuture<Staged> finish() {
        assemblers.forEach(FileAssembler::finish);
        List<CompletableFuture<StagedObject>> staged =
                files.stream().map(ObjectWriter::finish).toList();
        return Futures.all(staged).thenApply(FileWritePlan.StagedFiles::new);
    }

    @Override
    public void abort() {
        Cleanup.each(files, ObjectWriter::abort);
    }
}
