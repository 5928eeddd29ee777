package dev.millrace.embulk.plugin;

import dev.millrace.core.job.Source;
import dev.millrace.embulk.config.Section;

/// Reads the options of `in`.
public interface InputPlugin {
    Configured configure(Section options);

    /// A source, and the rows that it will give.
    record Configured(Source source, Upstream rows) {}
}
