package dev.millrace.bench.result;

import dev.millrace.bench.workload.Door;
import dev.millrace.bench.workload.Peer;
import dev.millrace.bench.workload.Target;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// Lays results out as a table, with any failures below it.
public final class Table {
    private static final List<String> HEADINGS = List.of(
            "Workload",
            "Tool",
            "Wall s",
            "Range",
            "CPU s",
            "Peak MiB",
            "Output MiB",
            "Ratio",
            "To ClickHouse",
            "Target",
            "Met");

    private Table() {}

    public static String of(List<Result> results) {
        var table = new MarkdownTable(HEADINGS, "Wall s", "To ClickHouse");
        var failures = new StringBuilder();
        for (Result result : results) {
            result.own().forEach((door, score) -> table.add(ownRow(result, door, score)));
            result.otherScores().forEach(score -> table.add(row("", score, Figures::of)));
            failures.append(Figures.failures(result.workload(), result.scores()));
        }
        return table.layOut() + failures;
    }

    private static List<String> ownRow(Result result, Door door, Score score) {
        Target target = result.workload().target(door);
        List<String> cells =
                row(result.workload().name(), score, target instanceof Target.MemoryOnly ? Table::memory : Figures::of);
        cells.add(result.ratio(door).map(Figures::ratio).orElse(""));
        cells.add(result.ratio(door, Peer.CLICKHOUSE).map(Figures::ratio).orElse(""));
        cells.add(describe(target));
        cells.add(result.meetsTarget(door).map(Figures::verdict).orElse(""));
        return cells;
    }

    private static List<String> row(String workload, Score score, Function<Score.Timed, List<String>> figures) {
        List<String> cells = new ArrayList<>(List.of(workload, score.tool()));
        cells.addAll(score.timed().map(figures).orElse(List.of("FAILED", "", "", "", "")));
        return cells;
    }

    private static List<String> memory(Score.Timed score) {
        return List.of("", "", "", Figures.mebibytes(score.peakBytes()), "");
    }

    public static String describe(Target target) {
        return switch (target) {
            case Target.Faster(double times) -> factor(times);
            case Target.FasterAndCompact(double times, int percent) -> factor(times) + ", size within " + percent + "%";
            case Target.FasterOrNearFloor(double times, double floorTimes) ->
                factor(times) + ", or " + factor(floorTimes) + " download's time";
            case Target.CloseTo(Peer peer, double times) -> factor(times) + " " + peer.title() + "'s time";
            case Target.FasterAndAheadOf(double times, Peer peer, double peerTimes) ->
                factor(times) + ", and " + factor(peerTimes) + " " + peer.title();
            case Target.CloseToCopy(double times) -> factor(times) + " copy's time";
            case Target.KeepsSpeed(int percent) -> percent + "% of the speed without stalls";
            case Target.MemoryOnly _ -> (Target.MAX_PEAK_BYTES >> 20) + " MiB";
        };
    }

    private static String factor(double times) {
        return BigDecimal.valueOf(times).stripTrailingZeros().toPlainString() + "x";
    }
}
