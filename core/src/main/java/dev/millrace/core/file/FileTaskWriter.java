package dev.millrace.core.file;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// Deals a task's encoded batches to its files in turn.
final class FileTaskWriter implements WritePlan.TaskWriter {
    private static final int COPY_BYTES = 1 << 18;

    private final List<ObjectWriter> files = new ArrayList<>();
    private final List<FileAssembler> assemblers = new ArrayList<>();
    private int turn;

    FileTaskWriter(Store store, List<FileWritePlan.Target> targets, Encoding encoding, Schema schema, Meter meter) {
        try {
            for (FileWritePlan.Target target : targets) {
                ObjectWriter file = store.create(target.key(), target.expectedBytes());
                files.add(file);
                if (target.kept() == null) {
                    assemblers.add(new FileAssembler(encoding, schema, meter, file::write));
                } else {
                    copy(store, target.kept(), file);
                    assemblers.add(FileAssembler.appending(encoding, meter, file::write));
                }
            }
        } catch (RuntimeException | Error e) {
            abort();
            throw e;
        }
    }

    /// Appending stages a copy of the old bytes, so that it too is published whole or not at all.
    private static void copy(Store store, ObjectInfo object, ObjectWriter file) {
        WholeObject.read(store, object, List.of(), stored -> {
            byte[] block = new byte[COPY_BYTES];
            for (int length = stored.read(block); length > 0; length = stored.read(block)) {
                file.write(block, 0, length);
            }
            return true;
        });
    }

    @Override
    public void write(ByteOutput encoded) {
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
