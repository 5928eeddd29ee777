package dev.millrace.core.store;

import dev.millrace.core.error.ExistsException;
import dev.millrace.core.error.JobException;
import java.io.Serializable;

/// What must be at a key for an object to be published there.
public sealed interface Precondition extends Serializable {
    /// Nothing: of two jobs that race for the key, one fails.
    record Absent() implements Precondition {}

    /// Anything or nothing.
    record Any() implements Precondition {}

    /// The version with this ETag.
    record Unchanged(String etag) implements Precondition {}

    /// The failure to report when the object named `name` does not meet this condition.
    default JobException violatedBy(String name) {
        return this instanceof Absent
                ? new ExistsException(name + " already exists", "use --mode replace to overwrite it")
                : new JobException(name + " was changed by someone else while the job ran");
    }
}
