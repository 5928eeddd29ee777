package dev.millrace.cli.chaos;

import dev.millrace.cli.chaos.Rows.Row;
import dev.millrace.cli.chaos.Scenario.Mode;
import dev.millrace.cli.chaos.Scenario.Twist;
import dev.millrace.testkit.relay.Mishap;
import dev.millrace.testkit.relay.Mishaps;
import dev.millrace.testkit.relay.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Plays one scenario. Whatever breaks a promise is an [AssertionError].
final class Run {
    private static final Duration STALL = Duration.ofMillis(400);
    private static final int KILLED = 128 + 9;
    private static final int MAX_RERUNS = 3;

    /// How long the latest load into each kind of destination took.
    private static final Map<Destination.Kind, Duration> USUAL_TIMES = new ConcurrentHashMap<>();

    private final Scenario scenario;
    private final Servers servers;
    private final Launcher launcher;
    private final Destination destination;
    private final Tally tally;
    private final Random random;
    private final Path state;
    private final List<String> copy;
    private final Optional<List<Row>> before;
    private final Optional<List<Row>> after;
    private volatile @Nullable Process victim;

    Run(Scenario scenario, Servers servers, Launcher launcher, Path directory, Tally tally) throws IOException {
        this.scenario = scenario;
        this.servers = servers;
        this.launcher = launcher;
        this.destination = scenario.kind().open(servers, launcher, directory);
        this.tally = tally;
        this.random = new Random(Double.doubleToLongBits(scenario.moment()));
        this.state = directory.resolve("state");
        this.copy = Launcher.copy(scenario.input().location(), destination);
        copy.add(scenario.modeOption());
        if (scenario.resumes()) {
            copy.add("--resume=" + state);
        }
        List<Row> kept = scenario.mode() == Mode.APPEND ? Rows.OLD : List.of();
        this.before = scenario.mode() == Mode.CREATE ? Optional.empty() : Optional.of(Rows.OLD);
        this.after = Optional.of(
                Stream.concat(kept.stream(), scenario.input().rows().stream()).toList());
    }

    void play(double faultedShare) throws IOException, InterruptedException {
        if (before.isPresent()) {
            destination.fill();
        }
        servers.plan(service -> {
            Mishaps faults = Mishaps.random(random.nextLong(), faultedShare, service, STALL);
            return request -> killAt(request).orElseGet(() -> tally.count(faults.befall(request)));
        });
        if (scenario.twist() == Twist.RACE) {
            race();
        } else {
            load();
        }
        servers.google.bigQuery().awaitJobs();
        Optional<List<Row>> found = destination.read();
        require(found.equals(after), "the job succeeded, but " + describe(found));
        require(destination.leftovers().isEmpty(), "left over: " + destination.leftovers());
        destination.drop();
    }

    private void race() throws IOException, InterruptedException {
        Launcher.Started first = launcher.start(copy);
        Launcher.Started second = launcher.start(copy);
        List<Integer> statuses = List.of(first.await(), second.await());
        long winners = statuses.stream().filter(status -> status == 0).count();
        if (winners == 0 && scenario.kind().isSplit()) { // Each has met a file of the other, and taken its own back.
            require(destination.read().isEmpty(), "two jobs lost a race, and left rows");
            load();
            return;
        }
        require(
                winners == 1,
                "two jobs raced and ended with " + statuses + ": " + first.messages() + second.messages());
        tally.races.increment();
    }

    private void load() throws IOException, InterruptedException {
        for (int attempt = 0; ; attempt++) {
            long start = System.nanoTime();
            String stamp = destination.stamp();
            Launcher.Started started = launcher.start(copy);
            if (attempt == 0 && scenario.twist().kills()) {
                kill(started.process(), stamp);
            }
            int status = started.await();
            if (status == 0) {
                USUAL_TIMES.put(scenario.kind(), Duration.ofNanos(System.nanoTime() - start));
                return;
            }
            if (status == KILLED) {
                tally.kills.increment();
            } else {
                tally.failures.add(scenario + ": " + started.messages());
                require(attempt < MAX_RERUNS, "it keeps failing: " + started.messages());
            }
            if (recover()) {
                return;
            }
        }
    }

    /// Does what an operator would after a kill or a failure, and returns whether the load needs no rerun.
    private boolean recover() throws IOException, InterruptedException {
        servers.google.bigQuery().awaitJobs();
        Optional<List<Row>> found = destination.read();
        require(found.equals(before) || found.equals(after) || isMix(found), "neither old nor new: " + describe(found));
        if (scenario.resumes()) {
            // Only an append keeps its state to the very end, since it alone would do harm if repeated.
            return scenario.mode() == Mode.CREATE && found.equals(after) && !Files.exists(state);
        }
        List<String> cleanup = new ArrayList<>(List.of("cleanup", "--older-than=0s"));
        cleanup.addAll(destination.arguments());
        launcher.succeed(cleanup);
        require(destination.leftovers().isEmpty(), "left over after the cleanup: " + destination.leftovers());
        return destination.read().equals(after);
    }

    /// Several files may hold some of the old rows and some of the new, but each only once.
    private boolean isMix(Optional<List<Row>> found) {
        Set<Row> due = new HashSet<>(Rows.OLD);
        due.addAll(after.orElseThrow());
        return scenario.kind().isSplit()
                && found.isPresent()
                && found.get().stream().allMatch(due::remove);
    }

    private void kill(Process process, String stamp) throws InterruptedException {
        if (scenario.twist() == Twist.KILL) {
            Duration usual = USUAL_TIMES.getOrDefault(scenario.kind(), Duration.ofSeconds(1));
            // The first fifth is the start of the JVM.
            process.waitFor(Duration.ofNanos((long) (usual.toNanos() * (0.2 + 0.8 * scenario.moment()))));
        } else {
            victim = process;
            long deadline = System.nanoTime() + Launcher.TIME_LIMIT.toNanos();
            while (destination.stamp().equals(stamp)
                    && System.nanoTime() < deadline
                    && !process.waitFor(Duration.ofMillis(1))) {
                // Watching.
            }
        }
        process.destroyForcibly();
    }

    /// Kills before the request reaches the server, or before its answer reaches the job.
    private Optional<Mishap> killAt(Request request) {
        Process process = victim;
        boolean manyCommits = destination instanceof RemoteDestinations.BigQuery
                || scenario.kind().isSplit();
        if (process == null
                || !process.isAlive()
                || !destination.isCommit(request)
                || (manyCommits && random.nextInt(3) > 0)) {
            return Optional.empty();
        }
        if (scenario.moment() < 0.3) {
            process.destroyForcibly();
            return Optional.of(Mishap.Wire.RESET);
        }
        return Optional.of(new Mishap.LoseAnswer(process::destroyForcibly));
    }

    private String describe(Optional<List<Row>> found) {
        return found.map(rows -> "the destination has %d rows, which are not the %d that are due"
                        .formatted(rows.size(), after.orElseThrow().size()))
                .orElse("the destination is missing");
    }

    private static void require(boolean kept, String problem) {
        if (!kept) {
            throw new AssertionError(problem);
        }
    }
}
