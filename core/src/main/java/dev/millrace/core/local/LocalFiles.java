package dev.millrace.core.local;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;

/// The file system. A key is a path, as the user spelled it.
public record LocalFiles(boolean followDirectoryLinks) implements StoreSpec {
    public static final LocalFiles DEFAULT = new LocalFiles(true);

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public Store open(JobContext context) {
        return new LocalStore(followDirectoryLinks, context.journal());
    }
}
