package dev.millrace.core.remote;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Saved;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/// Fills one part at a time, and hands each to a thread of its own to be sent. An empty object is one empty part.
///
/// @param <U> what the store knows an open upload by
public final class MultipartWriter<U> implements ObjectWriter {
    /// A store's requests for an object in parts. Safe for many threads.
    public interface Protocol<U> {
        U start(String key, Cancellation stop);

        /// The upload's [StagedObject#handle].
        String handle(U upload);

        /// The upload of an earlier run. Parts that are sent to it take the place of that run's.
        U reopen(String key, String handle);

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

    /// Up to this much of a part is cheap to keep in the state. Sending it early would make the parts unequal.
    private static final int FEW_BYTES = 1 << 20;

    /// @param sent the whole parts
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Mark(StagedObject sent, long firstPartBytes, byte[] unsent) {}

    private final String key;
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
        this(store, key, PartSizes.expecting(expectedBytes, context.resources().limits()), protocol, context, stop -> {
            U started = protocol.start(key, stop);
            StagedObject.note(store, key, protocol.handle(started), context.journal());
            return started;
        });
    }

    /// Goes on from a checkpoint.
    public static <U> MultipartWriter<U> reopen(
            Store store, Saved checkpoint, Protocol<U> protocol, JobContext context) {
        Mark mark = checkpoint.as(Mark.class);
        StagedObject sent = mark.sent;
        var writer = new MultipartWriter<>(
                store,
                sent.key(),
                new PartSizes(mark.firstPartBytes),
                protocol,
                context,
                _ -> protocol.reopen(sent.key(), sent.handle()));
        sent.parts().forEach(receipt -> writer.receipts.add(CompletableFuture.completedFuture(receipt)));
        writer.size = sent.size();
        writer.write(mark.unsent, 0, mark.unsent.length);
        return writer;
    }

    private MultipartWriter(
            Store store,
            String key,
            PartSizes sizes,
            Protocol<U> protocol,
            JobContext context,
            Function<Cancellation, U> start) {
        this.key = key;
        this.name = store.describe(key);
        if (key.isEmpty() || key.endsWith("/")) {
            throw new JobException("cannot write " + name + ": it is a directory; name a file in it");
        }
        this.sizes = sizes;
        this.protocol = protocol;
        var requests = new PartSender(context);
        this.sender = requests;
        this.filling = requests.newPart();
        this.upload = requests.run(() -> start.apply(requests.stop()));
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
    public Cost checkpointCost() {
        return filling.size() <= FEW_BYTES ? Cost.LOW : Cost.HIGH;
    }

    @Override
    public Supplier<Saved> checkpoint() {
        byte[] unsent = filling.toByteArray();
        long sentBytes = size - unsent.length;
        CompletableFuture<List<String>> parts = Futures.all(List.copyOf(receipts));
        return () -> {
            var sent = new StagedObject(key, sentBytes, protocol.handle(Futures.await(upload)), Futures.await(parts));
            return Saved.of(new Mark(sent, sizes.firstBytes(), unsent));
        };
    }

    @Override
    public void suspend() {
        sender.halt();
        filling.release();
    }

    @Override
    public void abort() {
        suspend();
        if (!upload.isCompletedExceptionally()) {
            protocol.abort(upload.join(), receipts.size());
        }
    }
}
