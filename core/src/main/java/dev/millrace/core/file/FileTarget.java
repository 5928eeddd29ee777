package dev.millrace.core.file;

import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.format.ContainerFormat;
import dev.millrace.core.job.Input;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.core.type.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A file that a job is going to write.
///
/// @param kept the object whose bytes the file starts with, in place of a header
public record FileTarget(
        String key,
        long expectedBytes,
        Precondition condition,
        @Nullable ObjectInfo kept) implements Serializable {
    private static final int COPY_BYTES = 1 << 18;

    /// Refuses what is at the key, if the mode does.
    public static FileTarget check(
            Store store, String key, long expectedBytes, WriteMode mode, Encoding encoding, Schema schema) {
        if (mode == WriteMode.REPLACE) {
            return new FileTarget(key, expectedBytes, new Precondition.Any(), null);
        }
        ObjectInfo existing = store.stat(key).filter(found -> !found.isPipe()).orElse(null);
        if (existing == null) {
            return new FileTarget(key, expectedBytes, new Precondition.Absent(), null);
        }
        if (mode == WriteMode.CREATE) {
            throw new Precondition.Absent().violatedBy(store.describe(key));
        }
        ObjectInfo kept = existing.size() > 0 && AppendCheck.hasContentToKeep(store, existing, encoding, schema)
                ? existing
                : null;
        long total = expectedBytes < 0 ? expectedBytes : expectedBytes + existing.size();
        return new FileTarget(key, total, new Precondition.Unchanged(existing.etag()), kept);
    }

    /// Refuses to add files beside an existing one whose columns may differ.
    public static void checkSibling(Store store, ObjectInfo sibling, Encoding encoding, Schema schema) {
        if (encoding.format() instanceof ContainerFormat format) {
            AppendCheck.requireSameColumns(store, sibling, format, schema);
        } else {
            check(store, sibling.key(), sibling.size(), WriteMode.APPEND, encoding, schema);
        }
    }

    /// Writes the header. Appending stages a copy of the old bytes instead, so that it too is published whole or not at
    /// all.
    public FileAssembler start(
            Store store, Encoding encoding, Schema schema, JobContext context, HeldRows held, ByteSink out) {
        if (kept == null) {
            return new FileAssembler(encoding, schema, context, held, out);
        }
        WholeObject.read(store, kept, List.of(), stored -> {
            byte[] block = new byte[COPY_BYTES];
            for (int length = stored.read(block); length > 0; length = stored.read(block)) {
                out.write(block, 0, length);
            }
            return true;
        });
        return FileAssembler.appending(encoding, context.meter(), held, out);
    }

    /// Tells whether a key is one of the inputs. A local file has many spellings, but one ETag. In an object store it
    /// is the other way round.
    public static Predicate<String> inputTest(List<Input> inputs, StoreSpec spec, Store store) {
        Set<String> known =
                inputs.stream().map(spec.isRemote() ? Input::name : Input::etag).collect(Collectors.toSet());
        return key -> spec.isRemote()
                ? known.contains(store.describe(key))
                : store.stat(key)
                        .filter(file -> !file.isPipe() && known.contains(file.etag()))
                        .isPresent();
    }
}
