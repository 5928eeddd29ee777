package dev.millrace.sql.catalog;

import dev.millrace.core.job.Leftovers;
import dev.millrace.core.runtime.JobContext;
import java.time.Instant;

/// What killed processes have left in a catalog. A lock tells the living from the dead, so age and journal have no say.
public record AbandonedRows(Catalog catalog) implements Leftovers {
    @Override
    public String place(JobContext context) {
        return "a local table";
    }

    @Override
    public void discardNoted(JobContext context) {
        catalog.deleteAbandonedRows();
    }

    @Override
    public int sweep(Instant before, JobContext context) {
        return catalog.deleteAbandonedRows();
    }
}
