package dev.millrace.embulk.filter;

import dev.millrace.core.batch.Column;
import dev.millrace.core.runtime.JobContext;
import java.io.Serializable;
/// What a filter does to the values of one column, as plain data.

interface Change extends Serializable {
    /// Makes the step of one worker.
    Step start(JobContext context);

    /// Changes columns, for one thread.
    interface Step {
        /// Leaves `column` as it is. The result is valid until the next call and for as long as `column` is.
        Column apply(Column column, int rows);
    }
}
