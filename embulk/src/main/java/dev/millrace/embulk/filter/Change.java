package dev.millrace.embulk.filter;

import dev.millrace.core.batch.Column;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.formats.cast.Cast;
import java.io.Serializable;
/// What a filter does to the values of one column, as plain data.

interface Change extends Serializable {
    /// Makes the step of one worker.
    ///
    /// @param refusals hears of each row that the step cannot take, with a problem that is a whole sentence
    Step start(JobContext context, Cast.Failures refusals);

    /// Changes columns, for one thread.
    interface Step {
        /// Leaves `column` as it is. The result is valid until the next call and for as long as `column` is.
        Column apply(Column column, int rows);
    }
}
