package dev.millrace.embulk.plugin;

import dev.millrace.core.job.Sink;
import dev.millrace.embulk.config.Section;

/// Reads the options of `out`.
public interface OutputPlugin {
    /// @param minTasks the least number of output tasks that the user asks for
    Sink configure(Section options, Upstream rows, int minTasks);
}
