package dev.millrace.bench.engine;

import dev.millrace.bench.contender.Sql;
import dev.millrace.bench.testbed.Testbed;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Place;

/// What one line of the experiment does: read or write a table of one object or several.
record Task(boolean writes, int objects) {
    /// The objects of one run are `PREFIX1.csv` and so on.
    private static final String PREFIX = "s3_engine_";

    /// As in the article.
    static final String FORMAT = "CSV";

    String verb() {
        return writes ? "Write" : "Read";
    }

    /// The name that matches all objects of the table.
    String glob() {
        return PREFIX + (objects == 1 ? "1" : "{1.." + objects + "}") + ".csv";
    }

    /// Settings that allow one connection and one thread for the format.
    String serialSettings() {
        return writes
                ? "s3_max_inflight_parts_for_one_file = 1, output_format_parallel_formatting = 0"
                : "max_download_threads = 1, input_format_parallel_parsing = 0";
    }

    /// The limit on downloads holds over all objects, but that on uploads for each.
    int serialConnections() {
        return writes ? objects : 1;
    }

    /// Defines the table on the far side of the link, and then scans it or fills it from the trial's input.
    String statements(Trial trial, Testbed testbed) {
        boolean partitioned = writes && objects > 1;
        String table = "s3_" + objects;
        String arguments = testbed.output(Place.LINK, partitioned ? PREFIX + "{_partition_id}.csv" : glob())
                .arguments(FORMAT);
        return "CREATE OR REPLACE TABLE %s (%s) ENGINE = S3(%s)%s; %s"
                .formatted(
                        table,
                        trial.shape().schema(),
                        arguments,
                        partitioned ? " PARTITION BY LO_ORDERKEY % " + objects + " + 1" : "",
                        writes
                                ? "INSERT INTO " + table + " SELECT * FROM " + Sql.source(trial)
                                : Sql.selectMaxima(trial.shape(), table));
    }
}
