package dev.millrace.embulk.plugin;

import dev.millrace.core.job.Input;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.embulk.config.Settings;
import java.util.List;

/// What an input tells its next run.
public interface Progress {
    Progress NONE = (_, _) -> new Settings();

    /// The options of `in` that change, now that `loaded` have been committed.
    Settings after(List<Input> loaded, JobContext context);
}
