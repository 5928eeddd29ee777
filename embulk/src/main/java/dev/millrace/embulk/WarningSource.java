package dev.millrace.embulk;

import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import java.util.List;

/// Logs the warnings about a config when its job starts, as there is no log before that.
record WarningSource(Source source, List<String> warnings) implements Source {
    @Override
    public ReadPlan plan(JobContext context) {
        warnings.forEach(warning -> context.log().log(Log.Level.WARN, warning));
        return source.plan(context);
    }
}
