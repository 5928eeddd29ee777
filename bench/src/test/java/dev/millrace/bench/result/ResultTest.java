package dev.millrace.bench.result;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.host.Usage;
import dev.millrace.bench.input.Input;
import dev.millrace.bench.workload.Door;
import dev.millrace.bench.workload.Operation;
import dev.millrace.bench.workload.Peer;
import dev.millrace.bench.workload.Place;
import dev.millrace.bench.workload.Target;
import dev.millrace.bench.workload.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ResultTest {
    private static final Map<Peer, Score> PEERS = Map.of(
            Peer.CLICKHOUSE, score(100, 8, 8, 8),
            Peer.DUCKDB, new Score.Failed("DuckDB", "wrong answer"),
            Peer.POLARS, score(100, 1, 6, 20));

    @Test
    void comparesMediansWithTheFastestPeerThatWasRight() {
        Result result = result(new Target.Faster(2), score(100, 9, 2, 1));

        assertThat(result.ratio(Door.COPY)).contains(3.0);
        assertThat(result.hasFailure()).isTrue();
        assertThat(Table.of(List.of(result))).contains("3.00x", "FAILED: example, DuckDB: wrong answer");
    }

    @Test
    void judgesEachKindOfTarget() {
        assertThat(result(new Target.Faster(2), score(0, 3)).meetsTarget(Door.COPY))
                .contains(true);
        assertThat(result(new Target.Faster(2), score(0, 3.1)).meetsTarget(Door.COPY))
                .contains(false);
        assertThat(result(new Target.FasterAndCompact(2, 5), score(105, 2)).meetsTarget(Door.COPY))
                .contains(true);
        assertThat(result(new Target.FasterAndCompact(2, 5), score(106, 2)).meetsTarget(Door.COPY))
                .contains(false);
        assertThat(result(new Target.FasterOrNearFloor(2, 1.3), score(0, 5)).meetsTarget(Door.COPY))
                .contains(true);
        assertThat(result(new Target.FasterOrNearFloor(2, 1.3), score(0, 5.5)).meetsTarget(Door.COPY))
                .contains(false);
        assertThat(result(new Target.CloseTo(Peer.CLICKHOUSE, 2.5), score(0, 20))
                        .meetsTarget(Door.COPY))
                .contains(true);
        assertThat(result(new Target.CloseTo(Peer.CLICKHOUSE, 2.5), score(0, 21))
                        .meetsTarget(Door.COPY))
                .contains(false);
        assertThat(result(new Target.CloseTo(Peer.DUCKDB, 2.5), score(0, 1)).meetsTarget(Door.COPY))
                .isEmpty();
    }

    @Test
    void oneRunOverTheMemoryLimitMissesAnyTarget() {
        var runs = List.of(new Usage(1, 1, 0), new Usage(1, 1, Target.MAX_PEAK_BYTES + 1), new Usage(1, 1, 0));

        assertThat(result(new Target.Faster(2), new Score.Timed("millrace", runs, 0))
                        .meetsTarget(Door.COPY))
                .contains(false);
    }

    @Test
    void judgesEachLaneAgainstTheSamePeers() {
        Result result = lanes(new Target.FasterAndAheadOf(1.5, Peer.CLICKHOUSE, 4), 2.5);

        assertThat(Table.of(List.of(result)))
                .containsPattern("3\\.00x \\| +4\\.00x \\| 2x +\\| yes")
                .containsPattern("2\\.40x \\| +3\\.20x \\| 1\\.5x, and 4x ClickHouse \\| NO");
    }

    @Test
    void judgesTheTargetsOfSql() {
        assertThat(lanes(new Target.FasterAndAheadOf(1.5, Peer.CLICKHOUSE, 4), 2)
                        .meetsTarget(Door.SQL))
                .contains(true);
        assertThat(lanes(new Target.FasterAndAheadOf(1.5, Peer.DUCKDB, 4), 2).meetsTarget(Door.SQL))
                .isEmpty();
        assertThat(lanes(new Target.FasterAndAheadOf(1.5, Peer.DUCKDB, 4), 5).meetsTarget(Door.SQL))
                .contains(false);
        assertThat(lanes(new Target.CloseToCopy(1), 2).meetsTarget(Door.SQL)).contains(true);
        assertThat(lanes(new Target.CloseToCopy(1), 2.1).meetsTarget(Door.SQL)).contains(false);
    }

    /// `copy` takes two seconds.
    private static Result lanes(Target sqlTarget, double sqlSeconds) {
        Workload workload = result(new Target.Faster(2), score(0, 2)).workload().andSql(sqlTarget);
        return new Result(
                workload, Map.of(Door.COPY, score(0, 2), Door.SQL, score(0, sqlSeconds)), PEERS, Optional.empty());
    }

    private static Result result(Target target, Score millrace) {
        var workload = new Workload("example", Input.SMALL, Place.S3, new Operation.Scan(), target);
        return new Result(workload, Map.of(Door.COPY, millrace), PEERS, Optional.of(score(0, 4)));
    }

    private static Score score(long outputBytes, double... seconds) {
        return new Score.Timed(
                "tool",
                Arrays.stream(seconds)
                        .mapToObj(wall -> new Usage(wall, wall, 0))
                        .toList(),
                outputBytes);
    }
}
