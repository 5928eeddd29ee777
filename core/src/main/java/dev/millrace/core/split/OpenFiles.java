package dev.millrace.core.split;

import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.remote.PartSizes;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.state.Saved;
import dev.millrace.core.state.Suspendable;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Lets any number of files be open at once. Each open upload holds a part in memory and each local file a descriptor,
/// so only some go straight to the store; the rest wait in a [Spool] until they end.
final class OpenFiles {
    private static final int MAX_LOCAL_FILES = 256;

    private final Store store;
    private final Cancellation cancellation;
    private final List<ObjectWriter> created = new ArrayList<>();
    private long freePlaces;
    private @Nullable Spool spool;

    OpenFiles(StoreSpec spec, JobContext context) {
        Resources resources = context.resources();
        this.store = context.get(spec);
        this.cancellation = context.cancellation();
        this.freePlaces = MAX_LOCAL_FILES;
        if (spec.isRemote()) {
            context.uploadBudget(); // Tells the downloads to leave room.
            long partBytes = PartSizes.expecting(ObjectInfo.UNKNOWN_SIZE, resources.limits())
                    .firstBytes();
            freePlaces = Math.max(1, resources.uploadBytes() / partBytes);
        }
    }

    /// Its writers are aborted or suspended all together, by [#stop]. One in the spool has no checkpoints.
    ObjectWriter create(String key) {
        if (freePlaces > 0) {
            return direct(createInStore(key, ObjectInfo.UNKNOWN_SIZE));
        }
        spool = spool == null ? new Spool() : spool;
        Spool.Entry waiting = spool.newEntry();
        return new Writer(waiting, new Suspendable() {}, () -> {
            ObjectWriter late = createInStore(key, waiting.size());
            waiting.copyTo((data, offset, length) -> {
                cancellation.throwIfCancelled();
                late.write(data, offset, length);
            });
            return late.finish();
        });
    }

    ObjectWriter reopen(String key, Saved checkpoint) {
        created.add(store.reopen(key, checkpoint));
        return direct(created.getLast());
    }

    private ObjectWriter direct(ObjectWriter object) {
        freePlaces--;
        return new Writer(object::write, object, () -> {
            freePlaces++;
            return object.finish();
        });
    }

    private ObjectWriter createInStore(String key, long expectedBytes) {
        cancellation.throwIfCancelled();
        created.add(store.create(key, expectedBytes));
        return created.getLast();
    }

    /// Call it once all the files have been finished.
    void close() {
        if (spool != null) {
            spool.close();
        }
    }

    void stop(Consumer<ObjectWriter> how) {
        try {
            Cleanup.each(created, how);
        } finally {
            close();
        }
    }

    private final class Writer implements ObjectWriter {
        private final ByteSink out;
        private final Suspendable staged;
        private final Supplier<CompletableFuture<StagedObject>> ending;

        Writer(ByteSink out, Suspendable staged, Supplier<CompletableFuture<StagedObject>> ending) {
            this.staged = staged;
            this.out = out;
            this.ending = ending;
        }

        @Override
        public void write(byte[] data, int offset, int length) {
            out.write(data, offset, length);
        }

        @Override
        public CompletableFuture<StagedObject> finish() {
            return ending.get();
        }

        @Override
        public void abort() {
            stop(ObjectWriter::abort);
        }

        @Override
        public Cost checkpointCost() {
            return staged.checkpointCost();
        }

        @Override
        public Supplier<Saved> checkpoint() {
            return staged.checkpoint();
        }
    }
}
