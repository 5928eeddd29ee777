package dev.millrace.embulk.input;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectSelector;
import dev.millrace.core.store.Store;
import java.util.List;

/// The objects with exactly these keys.
record KeySelector(List<String> keys) implements ObjectSelector {
    @Override
    public List<ObjectInfo> select(Store store, JobContext context) {
        return keys.stream()
                .map(key ->
                        store.stat(key).orElseThrow(() -> new JobException(store.describe(key) + " does not exist")))
                .toList();
    }
}
