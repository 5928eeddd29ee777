package dev.millrace.bench;

import dev.millrace.bench.comparison.Comparison;
import dev.millrace.bench.comparison.Features;
import dev.millrace.bench.comparison.ServerLoad;
import dev.millrace.bench.contender.Millrace;
import dev.millrace.bench.contender.Program;
import dev.millrace.bench.engine.EngineRace;
import dev.millrace.bench.engine.EngineReport;
import dev.millrace.bench.google.StandInProcess;
import dev.millrace.bench.host.Hardware;
import dev.millrace.bench.host.Stopwatch;
import dev.millrace.bench.input.Dataset;
import dev.millrace.bench.input.Input;
import dev.millrace.bench.input.InputCache;
import dev.millrace.bench.race.Race;
import dev.millrace.bench.result.Result;
import dev.millrace.bench.result.Table;
import dev.millrace.bench.staging.StagingRace;
import dev.millrace.bench.staging.StagingReport;
import dev.millrace.bench.staging.StagingResult;
import dev.millrace.bench.testbed.Exports;
import dev.millrace.bench.testbed.Testbed;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Door;
import dev.millrace.bench.workload.Peer;
import dev.millrace.bench.workload.Place;
import dev.millrace.bench.workload.Target;
import dev.millrace.bench.workload.Workload;
import dev.millrace.bench.workload.Workloads;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/// Prints the table on standard output, and progress on standard error.
@Command(
        name = "scripts/bench",
        description = "Times millrace beside its peers and checks every answer. Exits with 1 if a run fails or an"
                + " answer is wrong; a missed target is only shown.",
        footer = "  jmh       Runs the kernels' microbenchmarks; takes JMH's own arguments.",
        sortOptions = false,
        usageHelpAutoWidth = true)
public final class BenchCommand implements Callable<Integer> {
    private static final Path ROOT =
            Path.of(System.getProperty("millrace.root", "")).toAbsolutePath();

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Parameters(
            paramLabel = "WORKLOAD",
            completionCandidates = WorkloadNames.class,
            description = "A name, or a word that several share. All by default: ${COMPLETION-CANDIDATES}.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--runs",
            paramLabel = "N",
            scope = ScopeType.INHERIT,
            description = "Timed runs of each tool (${DEFAULT-VALUE}).")
    private int runs = 3;

    @Option(
            names = "--scale",
            paramLabel = "F",
            scope = ScopeType.INHERIT,
            description = "Multiplies the size of the inputs (1).")
    private double scale = 1;

    @Option(
            names = "--peers",
            paramLabel = "PEER",
            split = ",",
            scope = ScopeType.INHERIT,
            description = "Any of clickhouse, duckdb and polars (all).")
    private List<Peer> peers = List.of(Peer.values());

    @Option(names = "--lanes", paramLabel = "COMMAND", split = ",", description = "Any of copy, run and sql (all).")
    private List<Door> doors = List.of(Door.values());

    @Option(names = "--alone", scope = ScopeType.INHERIT, description = "Runs no peer.")
    private boolean alone;

    @Option(
            names = "--with",
            paramLabel = "OPTION",
            scope = ScopeType.INHERIT,
            description = "An option for millrace, as in --with=--threads=1.")
    private List<String> millraceOptions = new ArrayList<>();

    @Option(
            names = "--cache",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "Where the inputs are kept (.build/bench).")
    private Path cache = ROOT.resolve(".build/bench");

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            scope = ScopeType.INHERIT,
            description = "When a run has failed (${DEFAULT-VALUE}).")
    private int timeoutSeconds = 1200;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this text.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new BenchCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, _, _) -> {
                    if (!(failure instanceof IOException)) {
                        throw failure;
                    }
                    System.err.println("bench: " + failure);
                    return CommandLine.ExitCode.SOFTWARE;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Workload> workloads = workloads();
        try (var testbed = new Testbed(inputs())) {
            Race race = race(testbed, stopwatch(testbed, Map.of()));
            String versions = race.versions();
            List<Result> results = new ArrayList<>();
            for (Workload workload : workloads) {
                results.add(race.run(workload));
            }
            System.out.printf("""
                    %s
                    %s
                    - Runs of each tool: %d (1 for memory-*). Times are medians of whole processes; memory is the peak.
                    - Ratio is the fastest peer's wall time over millrace's. Every target also limits memory to %d MiB.
                    """, Table.of(results), circumstances(versions), runs, Target.MAX_PEAK_BYTES >> 20);
            return results.stream().anyMatch(Result::hasFailure) ? 1 : 0;
        }
    }

    @Command(description = "Times four ways of staging for BigQuery, against the Google stand-in.")
    int bigquery() throws IOException, InterruptedException {
        try (var testbed = new Testbed(inputs())) {
            Trial trial = testbed.prepare(Workloads.bigQuery());
            try (var standIn = StandInProcess.start(ROOT.resolve("scripts/google-standin"), trial.dataset())) {
                Stopwatch stopwatch = stopwatch(testbed, standIn.environment());
                Race race = race(testbed, stopwatch);
                String versions = race.versions();
                StagingResult result = new StagingRace(race, testbed, stopwatch, millrace(), standIn).run(trial);
                System.out.printf("""
                        %s
                        %s
                        - Runs of each: %d. Times are medians; memory is the peak. The stand-in's data was on %s.
                        """, StagingReport.of(result), circumstances(versions), runs, standIn.fileSystem());
                return result.hasFailure() ? 1 : 0;
            }
        }
    }

    @Command(description = "Times S3-engine tables over the slow link, on one connection and at the defaults.")
    int engine() throws IOException, InterruptedException {
        try (var testbed = new Testbed(inputs())) {
            Stopwatch stopwatch = stopwatch(testbed, Map.of());
            Race race = race(testbed, stopwatch, List.of());
            String versions = race.versions();
            EngineReport report =
                    new EngineRace(race, testbed, stopwatch, millrace()).run(testbed.prepare(Workloads.engine()));
            System.out.printf("""
                    %s
                    %s
                    - Runs of each: %d. Times are medians of whole processes.
                    """, report.layOut(), circumstances(versions), runs);
            return report.hasFailure() ? 1 : 0;
        }
    }

    @Command(description = "Times a load of a ClickHouse server from S3, beside posting the CSV to it.")
    int server() throws IOException, InterruptedException {
        return compare(Workloads.comparison("server", Place.S3), _ -> List.of(new ServerLoad(millrace()).comparison()));
    }

    @Command(description = "Times inference, faulty rows, resuming, filters, Shift_JIS and zoned times.")
    int features() throws IOException, InterruptedException {
        return compare(
                Workloads.comparison("features", Place.LOCAL),
                testbed -> new Features(millrace(), testbed).comparisons());
    }

    private int compare(Workload workload, Function<Testbed, List<Comparison>> comparisons)
            throws IOException, InterruptedException {
        try (var testbed = new Testbed(inputs())) {
            Race race = race(testbed, stopwatch(testbed, Map.of()), List.of());
            String versions = race.versions();
            Comparison.Report report = Comparison.run(comparisons.apply(testbed), race, testbed.prepare(workload));
            System.out.printf("""
                    %s
                    %s
                    - Runs of each: %d. Times are medians of whole processes. Speed is beside the group's first job.
                    """, report.table(), circumstances(versions), runs);
            return report.hasFailure() ? 1 : 0;
        }
    }

    @Command(description = "Generates every input that is not in the cache.")
    void generate() throws IOException {
        for (Input input : Input.values()) {
            Dataset dataset = inputs().get(input);
            System.out.printf(
                    "%,14d rows %,15d bytes  %s%n",
                    dataset.summary().rows(),
                    dataset.bytes(),
                    dataset.directory().resolve(input.pattern()));
        }
    }

    @Command(
            description = "Keeps MinIO, the slow link and the inputs up, and prints shell variables that lead to them.")
    void serve(
            @Parameters(paramLabel = "INPUT", description = "Any of ${COMPLETION-CANDIDATES} (all).")
                    Input @Nullable [] chosen)
            throws IOException, InterruptedException {
        try (var testbed = new Testbed(inputs())) {
            List<Dataset> datasets = new ArrayList<>();
            for (Input input : chosen == null ? Input.values() : chosen) {
                datasets.add(inputs().get(input));
            }
            System.out.print(Exports.of(testbed, datasets));
            System.err.println(
                    "Serving until interrupted. Outputs may go to s3://scratch/, which the next start empties.");
            Thread.currentThread().join();
        }
    }

    private Race race(Testbed testbed, Stopwatch stopwatch) {
        return race(testbed, stopwatch, alone ? List.of() : peers);
    }

    private Race race(Testbed testbed, Stopwatch stopwatch, List<Peer> chosen) {
        require(runs > 0, "--runs must be at least 1");
        Map<Peer, Program> rivals = new EnumMap<>(Peer.class);
        chosen.forEach(peer -> rivals.put(peer, Program.of(peer, ROOT)));
        return new Race(testbed, stopwatch, millrace(), rivals, runs);
    }

    private Stopwatch stopwatch(Testbed testbed, Map<String, String> variables) {
        return new Stopwatch(testbed.scratch(), Duration.ofSeconds(timeoutSeconds), variables);
    }

    private Millrace millrace() {
        return new Millrace(ROOT.resolve("millrace"), millraceOptions);
    }

    private String circumstances(String versions) throws IOException {
        return "- Machine: %s\n- Versions: %s\n- Command: %s".formatted(Hardware.describe(), versions, invocation());
    }

    private InputCache inputs() {
        require(scale > 0, "--scale must be above 0");
        return new InputCache(cache.toAbsolutePath(), scale);
    }

    private List<Workload> workloads() {
        names.forEach(name -> require(!Workloads.matching(name).isEmpty(), "no workload is called " + name));
        Stream<Workload> named = names.isEmpty()
                ? Workloads.all().stream()
                : names.stream()
                        .flatMap(name -> Workloads.matching(name).stream())
                        .distinct();
        List<Workload> workloads = named.map(workload -> workload.through(doors))
                .filter(workload -> !workload.targets().isEmpty())
                .toList();
        require(!workloads.isEmpty(), "none of these workloads has such a lane; change --lanes");
        return workloads;
    }

    private String invocation() {
        return (spec.name() + " "
                        + String.join(" ", spec.commandLine().getParseResult().originalArgs()))
                .strip();
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), problem);
        }
    }

    /// For the help text.
    static final class WorkloadNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Workloads.all().stream().map(Workload::name).iterator();
        }
    }
}
