package dev.millrace.embulk.plugin;

import dev.millrace.core.job.Source;
import dev.millrace.embulk.config.Section;

/// Reads the options of `in`.
public interface InputPlugin {
    /// @param recorded whether the run's progress is kept for the next one
    Configured configure(Section options, boolean recorded);

    /// A source, and the rows that it will give.
    record Configured(Source source, Upstream rows, Progress progress) {
        public Configured(Source source, Upstream rows) {
            this(source, rows, Progress.NONE);
        }

        public Configured with(Progress other) {
            return new Configured(source, rows, other);
        }
    }
}
