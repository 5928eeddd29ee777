package dev.millrace.core.fetch;

import dev.millrace.core.format.Codec;
import dev.millrace.core.job.Position;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.util.List;
import java.util.function.Function;

/// The chunk streams of a list of objects, in order.
public interface ObjectStreams extends AutoCloseable {
    /// Chooses the way to read the objects.
    ///
    /// @param codecs what to undo for each object
    static ObjectStreams open(
            StoreSpec spec, List<ObjectInfo> objects, Function<ObjectInfo, List<Codec>> codecs, JobContext context) {
        return open(spec, objects, codecs, Position.startOf(0), context);
    }

    /// As the other `open`, but the first object is read from the offset of `from` on.
    static ObjectStreams open(
            StoreSpec spec,
            List<ObjectInfo> objects,
            Function<ObjectInfo, List<Codec>> codecs,
            Position from,
            JobContext context) {
        long skipped = objects.isEmpty()
                ? 0
                : from.storedOffset(!codecs.apply(objects.getFirst()).isEmpty());
        context.meter().add(Meter.Count.BYTES_EXPECTED, -skipped);
        Store store = context.get(spec);
        ObjectStreams stored = spec.isRemote()
                ? new RangeFetcher(store, objects, skipped, context)
                : new LocalReads(spec, objects, skipped, context);
        boolean plain = objects.stream().allMatch(object -> codecs.apply(object).isEmpty());
        return plain ? stored : new StreamDecoder(stored, store, objects, codecs, from, context);
    }

    /// Moves on to the next object. There must be one.
    ChunkStream nextObject();

    /// The stage that a caller waits for when no chunk is ready.
    Stage supplier();

    @Override
    void close();
}
