package dev.millrace.bench.staging;

import dev.millrace.bench.check.Answers;
import dev.millrace.bench.check.Outputs;
import dev.millrace.bench.contender.Millrace;
import dev.millrace.bench.google.StandInClient;
import dev.millrace.bench.google.StandInProcess;
import dev.millrace.bench.google.StandInStats;
import dev.millrace.bench.host.CpuTrace;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.host.Stopwatch;
import dev.millrace.bench.host.Usage;
import dev.millrace.bench.race.Runner;
import dev.millrace.bench.testbed.Address;
import dev.millrace.bench.testbed.Testbed;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Door;
import dev.millrace.bench.workload.Output;
import dev.millrace.bench.workload.Place;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Loads the input into a new table in one way, and checks the table and that nothing else is left.
record StagingRunner(Way way, Testbed testbed, Stopwatch stopwatch, Millrace millrace, StandInProcess standIn)
        implements Runner<StagingRun> {
    private static final String PREFIX = "x";

    @Override
    public String name() {
        return way.title();
    }

    @Override
    public StagingRun run(Trial trial) throws IOException, InterruptedException, RunFailure {
        StandInClient google = standIn.client();
        testbed.clearOutputs();
        google.clear();
        // BigQuery limits how often one table may change.
        String table = "bench_" + System.currentTimeMillis();
        StandInStats before = google.stats();
        try (var cpu = new CpuTrace()) {
            Stopwatch.Finished finished = switch (way) {
                case ONE_GZIP_FILE -> convertThenUpload(trial, google, table);
                case PLAIN_SHARDS -> copy(trial, google.location(table), cpu, "--to=ndjson");
                case GZIP_SHARDS -> copy(trial, google.location(table), cpu, "--to=ndjson.gz");
                case DEFAULT -> copy(trial, google.location(table), cpu);
            };
            StandInStats.Load load = google.stats()
                    .latestLoad()
                    .filter(latest ->
                            !before.latestLoad().map(StandInStats.Load::id).equals(Optional.of(latest.id())))
                    .orElseThrow(() -> new RunFailure("no load job was created"));
            millrace.checkReceipt(trial);
            check(trial, google, table, load);
            var usage = new Usage(
                    Duration.between(finished.started(), load.created()).toNanos() / 1e9,
                    cpu.secondsAt(load.created()).orElse(finished.usage().cpuSeconds()),
                    finished.usage().peakBytes());
            return new StagingRun(usage, load.cpuSecondsAtCreation() - before.cpuSeconds(), load);
        }
    }

    private Stopwatch.Finished copy(Trial trial, String table, CpuTrace cpu, String... format)
            throws IOException, InterruptedException, RunFailure {
        List<String> options = new ArrayList<>(List.of(format));
        options.add("--staging=gs://" + StandInProcess.BUCKET + "/" + PREFIX);
        return stopwatch.trace(millrace.copy(trial, table, options), testbed.environment(Place.LOCAL), cpu);
    }

    /// Returns the conversion, which has ended before the upload starts.
    private Stopwatch.Finished convertThenUpload(Trial trial, StandInClient google, String table)
            throws IOException, InterruptedException, RunFailure {
        Path file = Path.of(trial.destination().orElseThrow().address().location());
        String object = PREFIX + "/" + file.getFileName();
        List<String> upload = google.uploadCommand(file, object);
        Map<String, String> variables = testbed.environment(Place.LOCAL);
        Stopwatch.Finished conversion =
                stopwatch.run(millrace.through(Door.COPY).command(trial), variables, List.of());
        stopwatch.run(upload, variables, List.of());
        google.load(object, table, trial.shape().columns());
        google.deleteObject(object);
        return conversion;
    }

    /// The figures are those of the last load job, so that job must have taken every row.
    private void check(Trial trial, StandInClient google, String table, StandInStats.Load load)
            throws IOException, InterruptedException, RunFailure {
        Answers.expect(
                "the number of rows in the load job", trial.dataset().summary().rows(), load.rows());
        Answers.expect("the list of objects left", List.of(), google.objects());
        Answers.expect("the list of tables", List.of(table), google.tables());
        Outputs.check(new Address.Local(standIn.rowsOf(table)), Output.NDJSON, trial.dataset());
    }
}
