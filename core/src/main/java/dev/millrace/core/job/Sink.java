package dev.millrace.core.job;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.io.Serializable;
import java.util.List;

/// Where rows go.
public interface Sink extends Serializable {
    /// Checks the destination, so that a doomed job fails before it reads, and divides the work. Changes nothing.
    WritePlan plan(Schema schema, List<Input> inputs, JobContext context);

    /// Whether the destination exists and keeps its columns, to whose types it converts text.
    default boolean hasOwnTypes(JobContext context) {
        return false;
    }
}
