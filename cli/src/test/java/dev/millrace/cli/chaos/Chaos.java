package dev.millrace.cli.chaos;

import dev.millrace.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// What `scripts/chaos` runs.
@Command(
        name = "scripts/chaos",
        description =
                "Loads through faults and kills, and checks that every row arrives once and nothing is left over.",
        showDefaultValues = true)
public final class Chaos implements Callable<Integer> {
    @Option(names = "--help", usageHelp = true, description = "Show this.")
    private boolean help;

    @Option(names = "--runs", description = "How many runs at least.")
    private int runs = 200;

    @Option(names = "--kills", description = "How many of them must be killed before they end.")
    private int kills = 100;

    @Option(names = "--faults", description = "The percentage of requests that meet a fault.")
    private int faultedPercent = 5;

    @Option(names = "--seed", description = "That of the first run; the others count up.")
    private long firstSeed = 1;

    @Option(names = "--rows", description = "In the large inputs. Two in three have a twentieth or less.")
    private int rows = 80_000;

    @Option(names = "--only", split = ",", description = "Pass over the runs into other destinations.")
    private Set<Destination.Kind> only = EnumSet.allOf(Destination.Kind.class);

    @Option(names = "--jobs", description = "How many runs at once.")
    private int jobs = Runtime.getRuntime().availableProcessors();

    @Parameters(hidden = true, arity = "1..*")
    private List<String> millrace = List.of();

    private final Tally tally = new Tally();
    private final AtomicLong seeds = new AtomicLong();
    private final AtomicLong started = new AtomicLong();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Chaos()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Path scratch = Files.createTempDirectory("millrace-chaos");
        List<Input> inputs = new ArrayList<>();
        for (int count : List.of(rows / 400, rows / 20, rows)) {
            inputs.addAll(Input.write(count, scratch));
        }
        try (ExecutorService threads = Executors.newFixedThreadPool(jobs)) {
            for (int job = 0; job < jobs; job++) {
                threads.execute(() -> work(inputs, scratch));
            }
        }
        Tools.deleteTree(scratch);
        tally.failures.forEach(failure -> System.out.println("Gave up: " + failure));
        tally.findings.forEach(finding -> System.out.println("FINDING: " + finding));
        System.out.println(tally);
        return tally.findings.isEmpty() && tally.runs.sum() >= runs && tally.kills.sum() >= kills ? 0 : 1;
    }

    /// A kill may come after the end of its load, so further runs make up for those.
    private void work(List<Input> inputs, Path scratch) {
        while (true) {
            Scenario scenario = Scenario.of(firstSeed + seeds.getAndIncrement(), inputs);
            if (!only.contains(scenario.kind())) {
                continue;
            }
            long number = started.getAndIncrement();
            if (number >= runs && (tally.kills.sum() >= kills || !tally.findings.isEmpty())) {
                return;
            }
            if (number < runs || scenario.twist().kills()) {
                play(scenario, scratch.resolve("run" + number));
            }
        }
    }

    private void play(Scenario scenario, Path directory) {
        String verdict = "ok      ";
        try (var servers = new Servers(Files.createDirectory(directory))) {
            new Run(scenario, servers, new Launcher(millrace, servers.environment(), directory), directory, tally)
                    .play(faultedPercent / 100.0);
        } catch (IOException | InterruptedException | RuntimeException | AssertionError e) {
            verdict = "FINDING ";
            tally.findings.add(scenario + ": " + (e instanceof AssertionError ? e.getMessage() : e));
        }
        Tools.deleteTree(directory);
        tally.runs.increment();
        System.out.println(verdict + scenario);
    }
}
