package dev.millrace.embulk.plugin;

import dev.millrace.core.runtime.JobContext;

/// A sink whose plan does not show that the destination can be reached, since it has no need to look there.
public interface Probed {
    /// Throws a `JobException` if writing is bound to fail. Changes nothing.
    void probe(JobContext context);
}
