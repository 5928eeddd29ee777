package dev.millrace.core.job;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/// Where rows go.
public interface Sink extends Serializable {
    /// Checks the destination, so that a doomed job fails before it reads, and divides the work. Changes nothing.
    WritePlan plan(Schema schema, List<Input> inputs, JobContext context);

    /// The columns of a destination that exists and keeps them, to whose types it converts text. Any may be left out
    /// that holds neither text nor times in a zone of its own.
    default Optional<List<Field>> ownColumns(JobContext context) {
        return Optional.empty();
    }
}
