package dev.millrace.core.fetch;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// Reads extents of local files on the thread that wants them, straight into its buffer.
final class LocalRanges implements RangeReads {
    private final Store store;
    private final Meter meter;
    private final Set<ObjectReader> open = ConcurrentHashMap.newKeySet();

    LocalRanges(Store store, Meter meter) {
        this.store = store;
        this.meter = meter;
    }

    @Override
    public Bytes request(ObjectInfo object, List<Extent> extents) {
        return new FileBytes(object, extents.stream().mapToLong(Extent::length).sum());
    }

    @Override
    public boolean hasRoom() {
        return false;
    }

    @Override
    public Stage supplier() {
        return Stage.READ;
    }

    @Override
    public void close() {
        Cleanup.each(open, ObjectReader::close);
    }

    /// The file is opened for the first read, and closed, which checks its version, with the last byte dropped.
    private final class FileBytes implements Bytes {
        private final ObjectInfo object;
        private long held;
        private @Nullable ObjectReader reader;

        FileBytes(ObjectInfo object, long held) {
            this.object = object;
            this.held = held;
        }

        private synchronized ObjectReader reader() {
            if (reader == null) {
                reader = store.open(object);
                open.add(reader);
            }
            return reader;
        }

        @Override
        public void read(long position, byte[] target, int offset, int length) {
            try (var _ = meter.busy(Stage.READ);
                    InputStream range = reader().range(position, length)) {
                range.readNBytes(target, offset, length);
            } catch (IOException e) {
                throw JobException.cannot("read " + store.describe(object.key()), e);
            }
        }

        @Override
        public synchronized void drop(long position, long length) {
            meter.add(Meter.Count.BYTES_READ, length);
            held -= length;
            if (held == 0 && reader != null && open.remove(reader)) {
                reader.close();
            }
        }
    }
}
