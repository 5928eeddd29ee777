package dev.millrace.core.job;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.io.Serializable;
import java.util.List;

/// A source with its columns and inputs settled.
public interface ReadPlan extends Serializable {
    Schema schema();

    List<Input> inputs();

    /// Starts reading the inputs from `firstInput` up to, but not including, `endInput`.
    Feed open(int firstInput, int endInput, JobContext context);
}
