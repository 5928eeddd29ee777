package dev.millrace.core.job;

import dev.millrace.core.runtime.JobContext;
import java.io.Serializable;

/// Where rows come from.
public interface Source extends Serializable {
    /// Finds the inputs and pins their versions.
    ReadPlan plan(JobContext context);
}
