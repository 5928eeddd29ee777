package dev.millrace.core.fetch;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.util.List;

/// Reads chosen parts of objects, for a format that knows where its data lies. One thread at a time makes requests.
public interface RangeReads extends AutoCloseable {
    /// Some consecutive bytes of an object.
    record Extent(long offset, long length) {
        public long end() {
            return offset + length;
        }
    }

    /// The bytes of one request. Positions are those in the object. Safe for many threads.
    interface Bytes {
        /// Copies bytes of one extent that have not been dropped, and waits for them if need be.
        void read(long position, byte[] target, int offset, int length);

        /// Gives up bytes of one extent. Each is dropped once, and memory or a file is held until then.
        void drop(long position, long length);
    }

    /// Chooses the way to read from the store.
    static RangeReads open(StoreSpec spec, JobContext context) {
        Store store = context.get(spec);
        return spec.isRemote() ? new RemoteRanges(store, context) : new LocalRanges(store, context.meter());
    }

    /// Asks for extents of the very version that `object` describes. They are expected to be read after those of
    /// earlier requests, side by side, each from its start to its end in the same time.
    ///
    /// @param extents in rising order, none empty and none overlapping
    Bytes request(ObjectInfo object, List<Extent> extents);

    /// Whether a request made now, ahead of its use, would save waiting later.
    boolean hasRoom();

    /// The stage that a reader waits for.
    Stage supplier();

    @Override
    void close();
}
