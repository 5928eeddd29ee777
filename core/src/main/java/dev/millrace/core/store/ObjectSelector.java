package dev.millrace.core.store;

import dev.millrace.core.runtime.JobContext;
import java.io.Serializable;
import java.util.List;

/// Chooses a job's input objects.
public interface ObjectSelector extends Serializable {
    /// Returns the objects in reading order. Fails if there is none, unless that is expected, as in an incremental run.
    List<ObjectInfo> select(Store store, JobContext context);
}
