package dev.millrace.bench.staging;

import static java.util.Objects.requireNonNull;

import dev.millrace.bench.result.Result;
import dev.millrace.bench.result.Score;
import dev.millrace.bench.workload.Door;
import dev.millrace.bench.workload.Peer;
import dev.millrace.bench.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// The scores of every way and peer. The workload's target applies to the default way.
public final class StagingResult {
    private final Workload workload;
    private final Map<Way, StagingScore> ways;
    private final Map<Peer, Score> peers;
    private final int cores;

    StagingResult(Workload workload, Map<Way, StagingScore> ways, Map<Peer, Score> peers, int cores) {
        this.workload = workload;
        this.ways = ways;
        this.peers = peers;
        this.cores = cores;
    }

    public boolean hasFailure() {
        return scores().stream().anyMatch(Score.Failed.class::isInstance);
    }

    List<Score> scores() {
        return Stream.concat(ways.values().stream().map(StagingScore::score), peers.values().stream())
                .toList();
    }

    List<StagingScore> ways() {
        return List.copyOf(ways.values());
    }

    Result onWallTime() {
        return new Result(workload, Map.of(Door.COPY, defaultWay().score()), peers, Optional.empty());
    }

    Result withStandInSetApart() {
        return new Result(
                workload, Map.of(Door.COPY, defaultWay().withStandInSetApart(cores)), peers, Optional.empty());
    }

    private StagingScore defaultWay() {
        return requireNonNull(ways.get(Way.DEFAULT));
    }
}
