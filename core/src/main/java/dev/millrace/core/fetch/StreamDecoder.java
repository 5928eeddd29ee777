package dev.millrace.core.fetch;

import dev.millrace.core.error.JobException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.DecodeThreads;
import dev.millrace.core.format.ForwardingChunk;
import dev.millrace.core.format.Restart;
import dev.millrace.core.job.Position;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.MemoryBudget;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.runtime.SpareCore;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Decodes compressed or re-encoded objects ahead of the workers. Each object has one thread, and several objects are
/// decoded side by side. A long one that the workers wait for gets a core to itself, and is offered more threads.
final class StreamDecoder implements ObjectStreams {
    private final ObjectStreams stored;
    private final boolean resumable;
    private final Meter meter;
    private final BlockPool pool;
    private final SpareCore spareCore;
    private final SharedThreads moreThreads;
    private final Promises<ChunkStream> streams = new Promises<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(Stage.DECODE.threads());

    /// One permit for each object that is decoded, or waits to be taken. Each has an equal part of the budget.
    private final Semaphore objectsAhead;

    private final long bytesPerObject;

    StreamDecoder(
            ObjectStreams stored,
            Store store,
            List<ObjectInfo> objects,
            Function<ObjectInfo, List<Codec>> codecs,
            Position from,
            JobContext context) {
        this.resumable = context.journal().isKept();
        Resources resources = context.resources();
        int atOnce = Math.min(objects.size(), 2 * resources.threads());
        this.stored = stored;
        this.meter = context.meter();
        this.pool = new BlockPool(resources.sliceBytes());
        this.spareCore = context.spareCore();
        this.moreThreads = new SharedThreads(context);
        this.objectsAhead = new Semaphore(atOnce);
        this.bytesPerObject = resources.decodeBytes() / atOnce;
        threads.execute(() -> {
            try {
                Position start = from;
                for (ObjectInfo object : objects) {
                    start(store.describe(object.key()), codecs.apply(object), start);
                    start = Position.startOf(0);
                }
            } catch (InterruptedException | RuntimeException | Error e) {
                streams.promise().completeExceptionally(e);
            }
        });
    }

    private void start(String name, List<Codec> codecs, Position from) throws InterruptedException {
        ChunkStream raw = stored.nextObject();
        if (codecs.isEmpty()) {
            streams.promise().complete(raw);
            return;
        }
        objectsAhead.acquire();
        var chunks = new Promises<Chunk>();
        var backlog = new Backlog(spareCore, bytesPerObject);
        threads.execute(() -> decode(raw, name, codecs, from, chunks, backlog));
        streams.promise().complete(() -> {
            Chunk chunk = chunks.take();
            backlog.take(chunk.length());
            if (chunk.isLast()) {
                objectsAhead.release();
            }
            return chunk;
        });
    }

    private void decode(
            ChunkStream raw, String name, List<Codec> codecs, Position from, Promises<Chunk> chunks, Backlog backlog) {
        var budget = new MemoryBudget(bytesPerObject);
        InputStream encoded = new ChunkInputStream(() -> {
            try (var _ = meter.waitingFor(stored.supplier())) {
                return raw.next();
            }
        });
        Restart first = from.restart();
        var latest = new AtomicReference<@Nullable Restart>(first);
        DecodeThreads helpers = moreThreads.offer(backlog);
        // The offsets of an inner codec say nothing of the content, so several are undone from the start.
        try (InputStream decoded = resumable && codecs.size() == 1
                ? codecs.getFirst().decode(encoded, helpers, first, latest::set)
                : undo(codecs, encoded, helpers)) {
            try (var _ = meter.busy(Stage.DECODE)) {
                decoded.skipNBytes(from.offset() - (first == null ? 0 : first.decodedOffset()));
            }
            var blocks = new StreamChunks(decoded, name, pool, () -> budget.release(pool.blockBytes()));
            Chunk chunk;
            do {
                budget.acquire(pool.blockBytes());
                try (var _ = meter.busy(Stage.DECODE)) {
                    chunk = blocks.next();
                }
                if (chunk.isLast()) {
                    // Only a file that is read to its end has its version checked and its memory freed.
                    encoded.transferTo(OutputStream.nullOutputStream());
                }
                backlog.add(chunk.length());
                Restart restart = latest.get();
                chunks.promise().complete(restart == null ? chunk : withRestart(chunk, restart));
            } while (!chunk.isLast());
        } catch (IOException e) {
            chunks.promise().completeExceptionally(JobException.cannot("read " + name, e));
        } catch (RuntimeException | Error e) {
            chunks.promise().completeExceptionally(e);
        } finally {
            backlog.end();
        }
    }

    private static InputStream undo(List<Codec> codecs, InputStream encoded, DecodeThreads offered) throws IOException {
        InputStream stream = encoded;
        for (Codec codec : codecs) {
            stream = codec.decode(stream, offered);
        }
        return stream;
    }

    private static Chunk withRestart(Chunk chunk, Restart latest) {
        return new ForwardingChunk(chunk) {
            @Override
            public Restart restart() {
                return latest;
            }
        };
    }

    @Override
    public ChunkStream nextObject() {
        return streams.take();
    }

    @Override
    public Stage supplier() {
        return Stage.DECODE;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        moreThreads.close();
        stored.close();
    }
}
