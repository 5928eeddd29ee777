package dev.millrace.core.fetch;

import dev.millrace.core.error.JobException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// Reads local files with no thread or buffer in between: each worker reads its own slice into its own cache.
final class LocalReads implements ObjectStreams {
    private final StoreSpec spec;
    private final Store store;
    private final Iterator<ObjectInfo> objects;
    private final JobContext context;
    private final BlockPool pipeBlocks;
    private final Set<ObjectReader> open = ConcurrentHashMap.newKeySet();

    private long skipped;

    /// @param skipped how many bytes of the first object are not wanted
    LocalReads(StoreSpec spec, List<ObjectInfo> objects, long skipped, JobContext context) {
        this.skipped = skipped;
        this.spec = spec;
        this.store = context.get(spec);
        this.objects = objects.iterator();
        this.context = context;
        this.pipeBlocks = new BlockPool(context.resources().sliceBytes());
    }

    @Override
    public ChunkStream nextObject() {
        ObjectInfo object = objects.next();
        long start = skipped;
        skipped = 0;
        return object.isPipe() ? pipeChunks(object) : new FileChunks(object, start);
    }

    private ChunkStream pipeChunks(ObjectInfo object) {
        InputStream pipe = context.get(new Pipe.Key(spec, object)).stream();
        var chunks = new StreamChunks(pipe, store.describe(object.key()), pipeBlocks, () -> {});
        return () -> {
            try (var _ = context.meter().busy(Stage.READ)) {
                Chunk chunk = chunks.next();
                context.meter().add(Meter.Count.BYTES_READ, chunk.length());
                return chunk;
            }
        };
    }

    @Override
    public Stage supplier() {
        return Stage.READ;
    }

    @Override
    public void close() {
        Cleanup.each(open, ObjectReader::close);
    }

    /// The file is opened for its first chunk, and closed by whoever reads the last of its bytes.
    private final class FileChunks implements ChunkStream {
        private final ObjectInfo object;
        private final AtomicLong unread;
        private @Nullable ObjectReader reader;
        private long position;

        FileChunks(ObjectInfo object, long start) {
            this.position = start;
            this.object = object;
            this.unread = new AtomicLong(object.size() - start);
        }

        @Override
        public Chunk next() {
            if (reader == null) {
                reader = store.open(object);
                open.add(reader);
            }
            int length = (int) Math.min(context.resources().sliceBytes(), object.size() - position);
            position += length;
            return new FileChunk(this, reader, position - length, length, position == object.size());
        }

        void read(FileChunk chunk, byte[] target, int offset) {
            try (var _ = context.meter().busy(Stage.READ);
                    InputStream range = chunk.reader.range(chunk.position, chunk.length)) {
                range.readNBytes(target, offset, chunk.length);
            } catch (IOException e) {
                throw JobException.cannot("read " + store.describe(object.key()), e);
            }
            context.meter().add(Meter.Count.BYTES_READ, chunk.length);
            if (unread.addAndGet(-chunk.length) == 0) {
                open.remove(chunk.reader);
                chunk.reader.close();
            }
        }
    }

    private record FileChunk(FileChunks file, ObjectReader reader, long position, int length, boolean isLast)
            implements Chunk {
        @Override
        public void moveTo(byte[] target, int offset) {
            file.read(this, target, offset);
        }
    }
}
