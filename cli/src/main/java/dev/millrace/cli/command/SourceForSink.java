package dev.millrace.cli.command;

import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import java.io.Serializable;

/// A source that leaves the types to a destination which has its own. That is known only once the job runs.
record SourceForSink(Source usual, Source forTable, Sink sink) implements Source {
    /// A table that appears before a job is resumed may be its own.
    record Found(boolean ownTypes) implements Serializable {}

    @Override
    public ReadPlan plan(JobContext context) {
        Found found = context.journal().recall("types", Found.class, () -> new Found(sink.hasOwnTypes(context)));
        return (found.ownTypes ? forTable : usual).plan(context);
    }
}
