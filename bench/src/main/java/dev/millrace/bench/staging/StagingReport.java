package dev.millrace.bench.staging;

import dev.millrace.bench.google.StandInStats;
import dev.millrace.bench.result.Figures;
import dev.millrace.bench.result.MarkdownTable;
import dev.millrace.bench.result.Median;
import dev.millrace.bench.result.Result;
import dev.millrace.bench.result.Score;
import dev.millrace.bench.result.Table;
import dev.millrace.bench.workload.Door;
import dev.millrace.bench.workload.Target;
import java.util.ArrayList;
import java.util.List;

/// Lays out the ways and the peers, any failures, and the verdict on both clocks.
public final class StagingReport {
    private static final List<String> HEADINGS = List.of(
            "Way",
            "Wall s",
            "Range",
            "Own CPU s",
            "Peak MiB",
            "Output MiB",
            "Files",
            "Serial unit MiB",
            "Stand-in CPU s",
            "Load s (model)");
    private static final List<String> VERDICT_HEADINGS = List.of("Default's time", "Wall s", "Ratio", "Met");
    private static final String LEGEND = """

            - A way is timed from process start until its load job is created. Peers write a local gzip NDJSON file.
            - Serial unit is the largest piece that BigQuery must read on one worker.
            - Load s is a model from published figures, not a measurement: see bench/README.md.""";

    private StagingReport() {}

    public static String of(StagingResult result) {
        Result plain = result.onWallTime();
        var table = new MarkdownTable(HEADINGS, "Wall s", HEADINGS.getLast());
        result.ways().forEach(way -> table.add(row(way)));
        plain.peers().values().forEach(peer -> table.add(row(peer)));
        return table.layOut()
                + Figures.failures(plain.workload(), result.scores())
                + "\n"
                + verdict(plain, result.withStandInSetApart())
                + LEGEND;
    }

    private static List<String> row(Score score) {
        List<String> cells = new ArrayList<>(List.of(score.tool()));
        cells.addAll(score.timed().map(Figures::of).orElse(List.of("FAILED")));
        return cells;
    }

    private static List<String> row(StagingScore way) {
        List<String> cells = row(way.score());
        if (way.score() instanceof Score.Timed) {
            StandInStats.Load load = way.runs().getLast().load();
            cells.add(Integer.toString(load.files()));
            cells.add(Figures.exactMebibytes(load.largestUnitBytes()));
            cells.add(Figures.decimals(Median.of(way.runs(), StagingRun::standInCpuSeconds)));
            cells.add(Long.toString(Math.round(LoadModel.seconds(load.rows(), load.bytes(), load.largestUnitBytes()))));
        }
        return cells;
    }

    private static String verdict(Result plain, Result apart) {
        String target =
                "Target: the default against the fastest peer, with the stand-in's CPU set apart: %s, at most %d MiB.\n"
                        .formatted(Table.describe(plain.workload().target(Door.COPY)), Target.MAX_PEAK_BYTES >> 20);
        if (plain.timed(Door.COPY).isEmpty() || plain.fastestPeer().isEmpty()) {
            return target + "No verdict: it needs the times of the default and of a peer.\n";
        }
        Score.Timed own = plain.timed(Door.COPY).orElseThrow();
        Score.Timed peer = plain.fastestPeer().orElseThrow();
        var table = new MarkdownTable(VERDICT_HEADINGS, "Wall s", "Ratio");
        table.add(verdictRow("plain wall time", plain));
        table.add(verdictRow("stand-in's CPU set apart (the target)", apart));
        return "%sAgainst %s (%s s): %s%% of its bytes, %s MiB at the peak.\n\n%s"
                .formatted(
                        target,
                        peer.tool(),
                        Figures.decimals(peer.wallSeconds()),
                        Figures.decimals(100.0 * own.outputBytes() / peer.outputBytes()),
                        Figures.mebibytes(own.peakBytes()),
                        table.layOut());
    }

    private static List<String> verdictRow(String clock, Result result) {
        return List.of(
                clock,
                Figures.decimals(result.timed(Door.COPY).orElseThrow().wallSeconds()),
                Figures.ratio(result.ratio(Door.COPY).orElseThrow()),
                Figures.verdict(result.meetsTarget(Door.COPY).orElseThrow()));
    }
}
