package dev.millrace.sql.duck;

import dev.millrace.core.job.ReadPlan;
import java.util.concurrent.atomic.LongAdder;

/// Rows that statements can read, any number of times, until this is closed. Only a pipe cannot be read twice.
public final class Scan implements AutoCloseable {
    private final Handles handles;
    private final long handle;
    private final LongAdder rowsRead = new LongAdder();
    private volatile ReadPlan plan;

    Scan(ReadPlan plan, Handles handles) {
        this.plan = plan;
        this.handles = handles;
        this.handle = handles.add(this);
    }

    /// An item for `FROM`, without alias, whose columns are `c0`, `c1`, ...
    public String from() {
        return ScanFunction.from(handle);
    }

    public ReadPlan plan() {
        return plan;
    }

    /// Has later statements read another plan with the same columns, such as one with fewer inputs.
    public void replace(ReadPlan other) {
        if (!other.schema().equals(plan.schema())) {
            throw new IllegalArgumentException("the plans have different columns");
        }
        plan = other;
    }

    /// The rows that DuckDB has taken so far.
    public long rowsRead() {
        return rowsRead.sum();
    }

    void count(int rows) {
        rowsRead.add(rows);
    }

    @Override
    public void close() {
        handles.remove(handle);
    }
}
