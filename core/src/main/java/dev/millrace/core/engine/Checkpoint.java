package dev.millrace.core.engine;

import dev.millrace.core.job.Position;
import dev.millrace.core.state.Saved;
import java.util.List;

/// A job between two slices: all the rows before `position` are staged, and none after it count.
///
/// @param finished what each task before the open one has staged
/// @param writer the open task's
record Checkpoint(Position position, List<Saved> finished, Saved writer, Tally tally) {
    static final String NAME = "checkpoint";
}
