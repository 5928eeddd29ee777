package dev.millrace.core.fetch;

import dev.millrace.core.format.Chunk;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;

/// Reads local files with no thread or buffer in between: each worker reads its own slice into its own cache.
final class LocalReads implements ObjectStreams {
    private final StoreSpec spec;
    private final Store store;
    private final Iterator<ObjectInfo> objects;
    private final JobContext context;
    private final BlockPool pipeBlocks;
    private final LocalRanges ranges;

    private long skipped;

    /// @param skipped how many bytes of the first object are not wanted
    LocalReads(StoreSpec spec, List<ObjectInfo> objects, long skipped, JobContext context) {
        this.skipped = skipped;
        this.spec = spec;
        this.store = context.get(spec);
        this.objects = objects.iterator();
        this.context = context;
        this.ranges = new LocalRanges(store, context.meter());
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
        ranges.close();
    }

    private final class FileChunks implements ChunkStream {
        private final RangeReads.Bytes bytes;
        private final long end;
        private long position;

        FileChunks(ObjectInfo object, long start) {
            this.bytes = ranges.request(object, List.of(new RangeReads.Extent(start, object.size() - start)));
            this.end = object.size();
            this.position = start;
        }

        @Override
        public Chunk next() {
            int length = (int) Math.min(context.resources().sliceBytes(), end - position);
            position += length;
            return new FileChunk(bytes, position - length, length, position == end);
        }
    }

    private record FileChunk(RangeReads.Bytes bytes, long position, int length, boolean isLast) implements Chunk {
        @Override
        public void moveTo(byte[] target, int offset) {
            bytes.read(position, target, offset, length);
            bytes.drop(position, length);
        }
    }
}
