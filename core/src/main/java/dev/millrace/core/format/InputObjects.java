package dev.millrace.core.format;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.core.type.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/// The pinned objects of a source, for a format that looks into them by itself.
public interface InputObjects {
    StoreSpec store();

    List<ObjectInfo> objects();

    /// The codecs of one object, in the order in which they are undone.
    List<Codec> codecs(ObjectInfo object);

    /// The start of the first object that is not empty. A pipe is left as it was.
    InputFormat.Head head();

    /// Reads all the objects on every worker, apart from the job's own pass, and passes over any bad rows. Returns the
    /// workers' observers, which were given each batch with a number that rises with its place in the input.
    <T extends ObjLongConsumer<Batch>> List<T> survey(InputFormat format, Schema schema, Supplier<T> newObserver);

    JobContext context();

    /// For a format whose files have bytes even without rows, so that an empty one is what a failed writer has left.
    /// Markers such as `_SUCCESS` may be empty, and so may files with another extension than those that are not.
    default void refuseEmpty(String format) {
        Set<String> extensions = new HashSet<>();
        for (ObjectInfo object : objects()) {
            if (object.size() != 0) {
                extensions.add(FileType.ofKey(object.key()).format());
            }
        }
        for (ObjectInfo object : objects()) {
            if (object.size() == 0) {
                String extension = FileType.ofKey(object.key()).format();
                boolean marker = object.key().matches("(?s)(.*/)?([_.][^/]*)?|.*_\\$folder\\$");
                if (extension.equalsIgnoreCase(format)
                        || (!marker && (extensions.isEmpty() || extensions.contains(extension)))) {
                    throw new JobException(
                            context().get(store()).describe(object.key()) + " has no bytes, which no whole " + format
                                    + " file does; write it again, or leave it out");
                }
            }
        }
    }
}
