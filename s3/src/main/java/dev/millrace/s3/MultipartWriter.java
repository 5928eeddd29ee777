package dev.millrace.s3;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.MillraceException;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.StagedObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/// Fills one part at a time, and hands each to a thread of its own to be sent. An empty object is one empty part.
///
/// Only parts on their way count against the upload budget. Were a part charged while it fills, open writers could
/// hold the whole budget between them, each with too little to send.
final class MultipartWriter implements ObjectWriter {
    /// Each part is charged at least this share of the budget, which bounds the threads of many tiny objects.
    private static final int MAX_PARTS_IN_FLIGHT = 128;

    private final PartSizes sizes;
    private final Uploads uploads;
    private final BlockPool blocks;
    private final Executor threads;
    private final JobContext context;

    /// Cancelled by the first failure, by the job, or by [#abort].
    private final Cancellation stop = new Cancellation();

    private final CompletableFuture<Upload> upload;
    private final List<CompletableFuture<String>> receipts = new ArrayList<>();
    private Part filling;
    private long size;

    MultipartWriter(
            String key, PartSizes sizes, Uploads uploads, BlockPool blocks, Executor threads, JobContext context) {
        this.sizes = sizes;
        this.uploads = uploads;
        this.blocks = blocks;
        this.threads = threads;
        this.context = context;
        this.filling = new Part(blocks);
        Cancellation signal = stop; // The job keeps its callbacks, and must not keep this writer with them.
        context.cancellation().onCancel(why -> signal.cancel(requireNonNull(why.getMessage())));
        this.upload = CompletableFuture.supplyAsync(() -> work(() -> uploads.start(key, stop)), threads);
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        stop.throwIfCancelled();
        for (int done = 0; done < length; ) {
            long room = sizes.bytes(receipts.size() + 1) - filling.size();
            int count = filling.append(data, offset + done, (int) Math.min(length - done, room));
            done += count;
            if (count == room) {
                dispatch();
            }
        }
        size += length;
    }

    private void dispatch() {
        Part part = filling;
        int number = receipts.size() + 1;
        long charge = Math.max(part.footprint(), context.resources().uploadBytes() / MAX_PARTS_IN_FLIGHT);
        try (var _ = context.meter().waitingFor(Stage.UPLOAD)) {
            context.uploadBudget().acquire(charge);
        }
        filling = new Part(blocks);
        receipts.add(upload.thenApplyAsync(started -> work(() -> uploads.send(started, number, part, stop)), threads)
                .whenComplete((_, _) -> {
                    part.release();
                    context.uploadBudget().release(charge);
                }));
    }

    /// Runs a request on an upload thread. Its failure becomes that of all the others, and of the next write.
    private <T> T work(Supplier<T> request) {
        try (var _ = context.meter().busy(Stage.UPLOAD)) {
            return request.get();
        } catch (RuntimeException | Error e) {
            stop.cancel(e instanceof MillraceException ? requireNonNull(e.getMessage()) : e.toString());
            throw e;
        }
    }

    @Override
    public CompletableFuture<StagedObject> finish() {
        if (filling.size() > 0 || receipts.isEmpty()) {
            dispatch();
        }
        return Futures.all(receipts).thenCombine(upload, (parts, started) -> started.staged(size, parts));
    }

    /// Waits for the requests in flight first, since a part that arrived after the abort would be kept and billed.
    @Override
    public void abort() {
        stop.cancel("the upload was aborted");
        filling.release();
        Futures.all(receipts).handle((_, _) -> true).join();
        upload.handle((started, _) -> Optional.ofNullable(started)).join().ifPresent(uploads::abort);
    }
}
