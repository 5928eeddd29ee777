package dev.millrace.sql.filter;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.sql.duck.Database;
import dev.millrace.sql.query.RowPlan;

/// The DuckDB that all the filters of a job share in one process.
record JobDatabase(Database database) implements JobContext.Shared {
    private static final JobContext.Key<JobDatabase> KEY = _ -> new JobDatabase(Database.open(null));

    /// Returns at once, as DuckDB starts in the background.
    static Database of(JobContext context) {
        return context.get(KEY).database;
    }

    /// As [#of], and it knows the plan's routines.
    static Database of(RowPlan plan, JobContext context) {
        Database database = of(context);
        plan.routines().forEach(routine -> database.register(routine.function()));
        return database;
    }

    @Override
    public void close() {
        database.close();
    }
}
