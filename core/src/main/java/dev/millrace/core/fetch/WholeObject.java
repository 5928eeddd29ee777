package dev.millrace.core.fetch;

import dev.millrace.core.error.JobException;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/// Reads an object as one stream on the caller's thread, for the rare uses that are not worth sharing out.
public final class WholeObject {
    private static final int HEAD_BYTES = 1 << 20;

    /// Consumes decoded bytes.
    public interface Reader<T> {
        T read(InputStream decoded) throws IOException;
    }

    private WholeObject() {}

    /// Returns the first decoded bytes. A pipe is left as it was.
    public static InputFormat.Head head(StoreSpec spec, ObjectInfo object, List<Codec> codecs, JobContext context) {
        Store store = context.get(spec);
        String name = store.describe(object.key());
        Reader<InputFormat.Head> head = in -> new InputFormat.Head(name, in.readNBytes(HEAD_BYTES), in.read() < 0);
        if (!object.isPipe() || spec.isRemote()) {
            return read(store, object, codecs, head);
        }
        InputStream pipe = context.get(new Pipe.Key(spec, object)).stream();
        pipe.mark(16 * HEAD_BYTES); // A decoder takes more than it gives, and reads ahead.
        try (InputStream decoded = decode(pipe, codecs)) {
            InputFormat.Head result = head.read(decoded);
            pipe.reset();
            pipe.mark(0);
            return result;
        } catch (IOException e) {
            throw JobException.cannot("read " + name, e);
        }
    }

    /// Passes the decoded content of an object that is not a local pipe to `reader`.
    public static <T> T read(Store store, ObjectInfo object, List<Codec> codecs, Reader<T> reader) {
        try (ObjectReader version = store.open(object);
                InputStream stored = version.range(0, object.size());
                InputStream decoded = decode(stored, codecs)) {
            return reader.read(decoded);
        } catch (IOException e) {
            throw JobException.cannot("read " + store.describe(object.key()), e);
        }
    }

    /// Undoes the codecs in order.
    public static InputStream decode(InputStream stored, List<Codec> codecs) throws IOException {
        InputStream stream = stored;
        for (Codec codec : codecs) {
            stream = codec.decode(stream);
        }
        return stream;
    }
}
