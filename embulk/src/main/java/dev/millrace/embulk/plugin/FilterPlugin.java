package dev.millrace.embulk.plugin;

import dev.millrace.core.job.Transform;
import dev.millrace.embulk.config.Section;

/// Reads the options of one entry of `filters`.
public interface FilterPlugin {
    Transform configure(Section options, Upstream rows);
}
