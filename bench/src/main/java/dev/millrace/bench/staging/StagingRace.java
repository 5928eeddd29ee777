package dev.millrace.bench.staging;

import static java.util.Objects.requireNonNull;

import dev.millrace.bench.contender.Millrace;
import dev.millrace.bench.google.StandInProcess;
import dev.millrace.bench.host.Stopwatch;
import dev.millrace.bench.race.Lane;
import dev.millrace.bench.race.Race;
import dev.millrace.bench.result.Score;
import dev.millrace.bench.testbed.Testbed;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Peer;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;

/// Times every way of staging in turns with the peers, which write the trial's local file.
public record StagingRace(Race race, Testbed testbed, Stopwatch stopwatch, Millrace millrace, StandInProcess standIn) {
    public StagingResult run(Trial trial) throws IOException, InterruptedException {
        Map<Way, Lane<StagingRun>> lanes = new EnumMap<>(Way.class);
        for (Way way : Way.values()) {
            lanes.put(way, new Lane<>(new StagingRunner(way, testbed, stopwatch, millrace, standIn)));
        }
        // This warms the page cache and the stand-in's JVM for all.
        requireNonNull(lanes.get(Way.DEFAULT)).rehearse(trial);
        Map<Peer, Score> peers = race.takeTurns(trial, lanes.values());

        Map<Way, StagingScore> ways = new EnumMap<>(Way.class);
        lanes.forEach((way, lane) -> ways.put(way, new StagingScore(lane.score(), lane.runs())));
        return new StagingResult(
                trial.workload(), ways, peers, Runtime.getRuntime().availableProcessors());
    }
}
