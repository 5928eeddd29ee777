package dev.millrace.bench.race;

import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Download;
import dev.millrace.bench.contender.Millrace;
import dev.millrace.bench.contender.Program;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.host.Stopwatch;
import dev.millrace.bench.result.Result;
import dev.millrace.bench.result.Score;
import dev.millrace.bench.testbed.Testbed;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Door;
import dev.millrace.bench.workload.Peer;
import dev.millrace.bench.workload.Place;
import dev.millrace.bench.workload.Target;
import dev.millrace.bench.workload.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Measures millrace and its peers. They take turns, and each round starts with another of them, so that a machine
/// whose speed drifts treats all alike.
public final class Race {
    private static final Pattern VERSION = Pattern.compile("\\d+\\.\\d[\\w.-]*");

    private final Testbed testbed;
    private final Stopwatch stopwatch;
    private final Millrace millrace;
    private final Map<Peer, Program> peers;
    private final int runs;

    public Race(Testbed testbed, Stopwatch stopwatch, Millrace millrace, Map<Peer, Program> peers, int runs) {
        this.testbed = testbed;
        this.stopwatch = stopwatch;
        this.millrace = millrace;
        this.peers = peers;
        this.runs = runs;
    }

    /// Asks each tool for its version. That also builds millrace and brings every program into the page cache.
    public String versions() throws IOException, InterruptedException {
        var versions = new StringJoiner(", ").add(version("millrace", millrace.through(Door.COPY)));
        for (Program peer : peers.values()) {
            versions.add(version(peer.name(), peer));
        }
        return versions.toString();
    }

    private String version(String name, Program contender) throws IOException, InterruptedException {
        try {
            String printed = stopwatch
                    .run(contender.versionCommand(), testbed.environment(Place.LOCAL), List.of())
                    .output();
            Matcher version = VERSION.matcher(printed);
            return name + " " + (version.find() ? version.group() : printed.strip());
        } catch (RunFailure e) {
            throw new IOException(name + " does not start: " + e.getMessage(), e);
        }
    }

    public Result run(Workload workload) throws IOException, InterruptedException {
        Trial trial = testbed.prepare(workload);
        Map<Door, Lane<Run>> own = new EnumMap<>(Door.class);
        workload.targets().keySet().forEach(door -> own.put(door, lane(millrace.through(door))));
        boolean alone = workload.targets().containsValue(new Target.MemoryOnly());
        Result result = alone
                ? runAlone(trial, own)
                : workload.place() == Place.STALLS ? runBesideCalm(trial, own) : runInTurns(trial, own);
        testbed.clear();
        return result;
    }

    private static Result runAlone(Trial trial, Map<Door, Lane<Run>> own) throws IOException, InterruptedException {
        for (Lane<Run> lane : own.values()) {
            lane.time(trial);
        }
        return new Result(trial.workload(), scores(own), Map.of(), Optional.empty());
    }

    /// Takes turns with `copy` over the link without stalls.
    private Result runBesideCalm(Trial trial, Map<Door, Lane<Run>> own) throws IOException, InterruptedException {
        Trial calmTrial = testbed.prepare(trial.workload().at(Place.LINK));
        Lane<Run> calm = new Lane<>("no stalls", new ContenderRunner(millrace.through(Door.COPY), testbed, stopwatch));
        calm.rehearse(calmTrial);
        for (int round = 0; round < runs; round++) {
            calm.time(calmTrial);
            for (Lane<Run> lane : own.values()) {
                lane.time(trial);
            }
        }
        return new Result(trial.workload(), scores(own), Map.of(), Optional.of(calm.score()));
    }

    private Result runInTurns(Trial trial, Map<Door, Lane<Run>> own) throws IOException, InterruptedException {
        Workload workload = trial.workload();
        Optional<Lane<Run>> floor = workload.place().isRemote() ? Optional.of(lane(new Download())) : Optional.empty();

        // This warms the page cache for all. Only a query shows the values of a scan, so the others write them out.
        for (Map.Entry<Door, Lane<Run>> lane : own.entrySet()) {
            boolean showsValues =
                    lane.getKey() == Door.SQL || trial.destination().isPresent();
            lane.getValue().rehearse(showsValues ? trial : testbed.prepare(workload.asCsvRewrite()));
        }

        Map<Peer, Score> rivals = takeTurns(trial, own.values(), floor);
        return new Result(workload, scores(own), rivals, floor.map(Lane::score));
    }

    /// Times the contenders in turns, after an untimed run of each, and returns their scores in order.
    public List<Score> compare(Trial trial, List<Contender> contenders) throws IOException, InterruptedException {
        List<Lane<Run>> lanes = contenders.stream().map(this::lane).toList();
        for (Lane<Run> lane : lanes) {
            lane.rehearse(trial);
        }
        takeTurns(trial, lanes);
        return lanes.stream().map(Lane::score).toList();
    }

    /// Times the given lanes in turns with the peers, and returns the peers' scores.
    public Map<Peer, Score> takeTurns(Trial trial, Collection<? extends Lane<?>> own)
            throws IOException, InterruptedException {
        return takeTurns(trial, own, Optional.empty());
    }

    private Map<Peer, Score> takeTurns(Trial trial, Collection<? extends Lane<?>> own, Optional<Lane<Run>> floor)
            throws IOException, InterruptedException {
        Map<Peer, Lane<Run>> rivals = new EnumMap<>(Peer.class);
        peers.forEach((peer, contender) -> rivals.put(peer, lane(contender)));
        List<Lane<?>> order = new ArrayList<>(own);
        order.addAll(rivals.values());
        for (int round = 0; round < runs; round++) {
            for (Lane<?> lane : order) {
                lane.time(trial);
            }
            if (floor.isPresent()) {
                floor.get().time(trial.withoutDestination());
            }
            Collections.rotate(order, -1);
        }
        return scores(rivals);
    }

    private static <K extends Enum<K>> Map<K, Score> scores(Map<K, Lane<Run>> lanes) {
        Map<K, Score> scores = new TreeMap<>();
        lanes.forEach((key, lane) -> scores.put(key, lane.score()));
        return scores;
    }

    private Lane<Run> lane(Contender contender) {
        return new Lane<>(new ContenderRunner(contender, testbed, stopwatch));
    }
}
