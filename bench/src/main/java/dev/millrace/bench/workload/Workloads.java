package dev.millrace.bench.workload;

import static dev.millrace.bench.input.Input.DUMMY;
import static dev.millrace.bench.input.Input.LINEORDER;
import static dev.millrace.bench.workload.Place.LINK;
import static dev.millrace.bench.workload.Place.LOCAL;
import static dev.millrace.bench.workload.Place.PIPE;
import static dev.millrace.bench.workload.Place.S3;

import dev.millrace.bench.input.Input;
import dev.millrace.bench.workload.Operation.Rewrite;
import dev.millrace.bench.workload.Target.Faster;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Every workload, in the order of the table.
public final class Workloads {
    private static final Operation SCAN = new Operation.Scan();
    private static final Operation TO_CSV = new Rewrite(Output.CSV, LOCAL);
    private static final Target TWICE = new Faster(2);

    private static final Target SQL_SCAN = new Target.FasterAndAheadOf(1.5, Peer.CLICKHOUSE, 4);
    private static final Target SMALL = new Target.CloseTo(Peer.CLICKHOUSE, 2.5);

    private Workloads() {}

    public static List<Workload> all() {
        List<Workload> all = new ArrayList<>();
        all.add(new Workload("scan-local", LINEORDER, LOCAL, SCAN, TWICE).andSql(SQL_SCAN));
        all.add(new Workload("scan-s3", LINEORDER, S3, SCAN, TWICE).andSql(SQL_SCAN));
        all.add(new Workload("scan-link", LINEORDER, LINK, SCAN, new Faster(4)).andSql(new Faster(4)));
        all.add(new Workload("scan-stalls", LINEORDER, Place.STALLS, SCAN, new Target.KeepsSpeed(80)));
        all.add(new Workload(
                "q11-s3", LINEORDER, S3, 1, new Operation.SumRevenue(), Map.of(Door.SQL, new Faster(1.5))));
        all.add(new Workload("run-local", LINEORDER, LOCAL, 1, SCAN, Map.of(Door.RUN, TWICE)));
        all.add(new Workload("csv-local", LINEORDER, LOCAL, TO_CSV, TWICE));
        all.add(new Workload("csv-s3", LINEORDER, S3, new Rewrite(Output.CSV, S3), TWICE));
        all.add(new Workload("insert-s3", LINEORDER, S3, new Rewrite(Output.QUOTED_CSV, S3), TWICE)
                .andSql(new Target.CloseToCopy(1)));
        all.add(new Workload(
                "parquet", LINEORDER, LOCAL, new Rewrite(Output.PARQUET, LOCAL), new Target.FasterAndCompact(2, 10)));
        all.add(new Workload("gz-ndjson", DUMMY, LOCAL, new Rewrite(Output.NDJSON, LOCAL), new Faster(1.25)));
        all.add(toGzipNdjson("gz-ndjson-gz", new Target.FasterAndCompact(3, 5)));
        all.add(new Workload("ndjson-scan", Input.NDJSON, LOCAL, SCAN, TWICE).andSql(TWICE));
        all.add(new Workload("parquet-scan", Input.PARQUET, LOCAL, SCAN, new Faster(1)).andSql(new Faster(1)));
        all.add(new Workload("small-s3", Input.SMALL, S3, SCAN, SMALL).andSql(SMALL));
        for (Input input : List.of(Input.DOUBLES, Input.TIMESTAMPS, Input.NULLS, Input.TEXT, Input.WIDE)) {
            all.add(new Workload(input.label() + "-scan", input, LOCAL, SCAN, TWICE));
            all.add(new Workload(input.label() + "-csv", input, LOCAL, TO_CSV, TWICE));
        }
        all.add(new Workload("objects-link", Input.OBJECTS, LINK, SCAN, new Target.FasterOrNearFloor(2, 1.3)));
        for (Place place : List.of(LOCAL, PIPE, S3)) {
            String name = "memory-" + place.name().toLowerCase(Locale.ROOT);
            all.add(new Workload(name, LINEORDER, place, 10, SCAN, Map.of(Door.COPY, new Target.MemoryOnly())));
        }
        return List.copyOf(all);
    }

    /// What the peers do while millrace stages the same input for BigQuery, and the target for its default way.
    public static Workload bigQuery() {
        return toGzipNdjson("bigquery", new Target.FasterAndCompact(3, 10));
    }

    /// The input of the experiment with S3-engine tables, which has no target.
    public static Workload engine() {
        return new Workload("engine", Input.MEDIUM, LOCAL, 1, SCAN, Map.of());
    }

    /// The input of jobs that are compared with each other.
    public static Workload comparison(String name, Place place) {
        return new Workload(name, LINEORDER, place, 1, SCAN, Map.of());
    }

    private static Workload toGzipNdjson(String name, Target target) {
        return new Workload(name, DUMMY, LOCAL, new Rewrite(Output.NDJSON_GZIP, LOCAL), target);
    }

    /// The workload of this name, or else all that have it as a word of theirs, such as `memory` or `csv`.
    public static List<Workload> matching(String name) {
        List<Workload> exact =
                all().stream().filter(each -> each.name().equals(name)).toList();
        return exact.isEmpty()
                ? all().stream()
                        .filter(each -> ("-" + each.name() + "-").contains("-" + name + "-"))
                        .toList()
                : exact;
    }
}
