package dev.millrace.core.remote;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// Fills one part at a time, and hands each to a thread of its own to be sent. An empty object is one empty part.
///
/// @param <U> what the store knows an open upload by
public final class MultipartWriter<U> implements ObjectWriter {
    /// A store's requests for an object in parts. Safe for many threads.
    public interface Protocol<U> {
        U start(String key, Cancellation stop);

        /// Returns what [#finish] needs to know of the part.
        ///
        /// @param number from 1 to [PartSizes#MAX_PARTS]
        String send(U upload, int number, Part part, Cancellation stop);

        StagedObject finish(U upload, long size, List<String> receipts, Cancellation stop);

        /// Does nothing if the upload has been published or aborted.
        ///
        /// @param parts how many may have been sent
        void abort(U upload, int parts);
    }

    private final String name;
    private final PartSizes sizes;
    private final Protocol<U> protocol;
    private final PartSender sender;
    private final CompletableFuture<U> upload;
    private final List<CompletableFuture<String>> receipts = new ArrayList<>();
    private Part filling;
    private long size;

    /// @param expectedBytes negative if unknown
    public MultipartWriter(Store store, String key, long expectedBytes, Protocol<U> protocol, JobContext context) {
        this.name = store.describe(key);
        if (key.isEmpty() || key.endsWith("/")) {
            throw new JobException("cannot write " + name + ": it is a directory; name a file in it");
        }
        this.sizes = PartSizes.expecting(expectedBytes, context.resources().limits());
        this.protocol = protocol;
        var requests = new PartSender(context);
        this.sender = requests;
        this.filling = requests.newPart();
        this.upload = requests.run(() -> protocol.start(key, requests.stop()));
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        sender.stop().throwIfCancelled();
        for (int done = 0; done < length; ) {
            long room = sizes.bytes(receipts.size() + 1) - filling.size();
            int count = (int) Math.min(length - done, room);
            filling.write(data, offset + done, count);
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
        if (number > PartSizes.MAX_PARTS) {
            throw new JobException("cannot write " + name + ": it is too large for one object");
        }
        receipts.add(sender.send(part, upload, started -> protocol.send(started, number, part, sender.stop())));
        filling = sender.newPart();
    }

    @Override
    public CompletableFuture<StagedObject> finish() {
        if (filling.size() > 0 || receipts.isEmpty()) {
            dispatch();
        }
        return sender.then(Futures.all(receipts), parts -> protocol.finish(upload.join(), size, parts, sender.stop()));
    }

    @Override
    public void abort() {
        sender.halt();
        filling.release();
        if (!upload.isCompletedExceptionally()) {
            protocol.abort(upload.join(), receipts.size());
        }
    }
}
