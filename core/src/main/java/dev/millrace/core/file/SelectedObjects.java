package dev.millrace.core.file;

import dev.millrace.core.error.JobException;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.StoreSpec;
import java.util.List;

/// What a [FileSource] shows its format.
record SelectedObjects(StoreSpec store, List<ObjectInfo> objects, Decoding decoding, JobContext context)
        implements InputObjects {
    @Override
    public List<Codec> codecs(ObjectInfo object) {
        return decoding.codecs(object);
    }

    @Override
    public InputFormat.Head head() {
        return objects.stream()
                .filter(object -> object.size() != 0)
                .map(object -> WholeObject.head(store, object, codecs(object), context))
                .filter(head -> head.bytes().length > 0)
                .findFirst()
                .orElseThrow(() -> new JobException("the input is empty, so it names no columns; declare them"));
    }
}
