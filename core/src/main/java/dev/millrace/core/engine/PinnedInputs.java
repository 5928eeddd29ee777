package dev.millrace.core.engine;

import dev.millrace.core.job.Input;
import dev.millrace.core.runtime.JobContext;
import java.util.List;

/// The inputs of a job, for its receipt if it fails.

public final class PinnedInputs implements JobContext.Shared {
    private static final JobContext.Key<PinnedInputs> KEY = _ -> new PinnedInputs();

    private volatile List<Input> inputs = List.of();

    private PinnedInputs() {}

    /// None until the source has been planned.
    public static List<Input> of(JobContext context) {
        return context.get(KEY).inputs;
    }

    static void set(List<Input> inputs, JobContext context) {
        context.get(KEY).inputs = inputs;
    }
}
