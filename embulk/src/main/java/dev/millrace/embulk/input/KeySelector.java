package dev.millrace.embulk.input;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectSelector;
import dev.millrace.core.store.Store;
import java.util.List;

/// The one object with exactly this key.
record KeySelector(String key) implements ObjectSelector {
    @Override
    public List<ObjectInfo> select(Store store, JobContext context) {
        return List.of(store.stat(key).orElseThrow(() -> new JobException(store.describe(key) + " does not exist")));
    }
}
