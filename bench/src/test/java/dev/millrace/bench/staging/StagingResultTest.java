package dev.millrace.bench.staging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.google.StandInStats;
import dev.millrace.bench.host.Usage;
import dev.millrace.bench.result.Score;
import dev.millrace.bench.workload.Door;
import dev.millrace.bench.workload.Peer;
import dev.millrace.bench.workload.Target;
import dev.millrace.bench.workload.Workloads;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StagingResultTest {
    private static final int CORES = 2;
    private static final long LIMIT = Target.MAX_PEAK_BYTES;
    private static final Map<Peer, Score> PEERS = Map.of(
            Peer.CLICKHOUSE, new Score.Timed("ClickHouse", List.of(new Usage(15, 15, 0)), 1000),
            Peer.POLARS, new Score.Timed("Polars", List.of(new Usage(18, 18, 0)), 2000));

    @Test
    void showsBothRatiosWhenOnlyTheKinderOneMeetsTheTarget() {
        String report = StagingReport.of(result(staged(6, 4, 1000, LIMIT), PEERS));

        assertThat(report)
                .containsPattern("plain wall time +\\| +6.00 \\| 2.50x \\| NO ")
                .containsPattern("set apart \\(the target\\) \\| +4.00 \\| 3.75x \\| yes ")
                .contains("Against ClickHouse (15.00 s): 100.00% of its bytes, 512 MiB", "Load s (model)");
    }

    @Test
    void eachOfSpeedSizeAndMemoryCanMissTheTarget() {
        assertThat(meetsTarget(staged(6, 2, 1100, LIMIT))).isTrue();
        assertThat(meetsTarget(staged(6, 1.9, 1100, LIMIT))).isFalse();
        assertThat(meetsTarget(staged(6, 2, 1101, LIMIT))).isFalse();
        assertThat(meetsTarget(staged(6, 2, 1100, LIMIT + 1))).isFalse();
    }

    @Test
    void givesNoVerdictWithoutAPeer() {
        assertThat(StagingReport.of(result(staged(1, 1, 1, 1), Map.of()))).contains("No verdict");
    }

    @Test
    void aWrongAnswerVoidsTheEarlierRuns() {
        var failed = new StagingScore(
                new Score.Failed("default", "wrong answer"), staged(1, 1, 1, 1).runs());
        StagingResult result = result(failed, PEERS);

        assertThat(result.hasFailure()).isTrue();
        assertThat(StagingReport.of(result)).contains("FAILED: bigquery, default: wrong answer", "No verdict");
    }

    private static boolean meetsTarget(StagingScore score) {
        return result(score, PEERS).withStandInSetApart().meetsTarget(Door.COPY).orElseThrow();
    }

    private static StagingResult result(StagingScore score, Map<Peer, Score> peers) {
        return new StagingResult(Workloads.bigQuery(), Map.of(Way.DEFAULT, score), peers, CORES);
    }

    private static StagingScore staged(double wallSeconds, double standInCpuSeconds, long bytes, long peakBytes) {
        var usage = new Usage(wallSeconds, wallSeconds, peakBytes);
        var load = new StandInStats.Load("job", Instant.EPOCH, 0, 1, bytes, 1, 1);
        return new StagingScore(
                new Score.Timed("default", List.of(usage), bytes),
                List.of(new StagingRun(usage, standInCpuSeconds, load)));
    }
}
