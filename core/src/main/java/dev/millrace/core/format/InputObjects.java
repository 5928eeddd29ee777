package dev.millrace.core.format;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.StoreSpec;
import java.util.List;

/// The pinned objects of a source, for a format that looks into them by itself.
public interface InputObjects {
    StoreSpec store();

    List<ObjectInfo> objects();

    /// The codecs of one object, in the order in which they are undone.
    List<Codec> codecs(ObjectInfo object);

    /// The start of the first object that is not empty. A pipe is left as it was.
    InputFormat.Head head();

    JobContext context();
}
