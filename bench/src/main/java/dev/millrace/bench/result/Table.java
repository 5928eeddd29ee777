package dev.millrace.bench.result;

import dev.millrace.bench.workload.Peer;
import dev.millrace.bench.workload.Target;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/// Lays results out as a table, with any failures below it.
public final class Table {
    private static final List<String> HEADINGS =
            List.of("Workload", "Tool", "Wall s", "Range", "CPU s", "Peak MiB", "Output MiB", "Ratio", "Target", "Met");

    private Table() {}

    public static String of(List<Result> results) {
        var table = new MarkdownTable(HEADINGS, "Wall s", "Ratio");
        var failures = new StringBuilder();
        for (Result result : results) {
            result.scores().forEach(score -> table.add(row(result, score)));
            failures.append(Figures.failures(result.workload(), result.scores()));
        }
        return table.layOut() + failures;
    }

    private static List<String> row(Result result, Score score) {
        boolean own = score.equals(result.millrace());
        Target target = result.workload().target();
        List<String> cells = new ArrayList<>(List.of(own ? result.workload().name() : "", score.tool()));
        cells.addAll(score.timed().map(timed -> figures(timed, target)).orElse(List.of("FAILED", "", "", "", "")));
        cells.add(own ? result.ratio().map(Figures::ratio).orElse("") : "");
        cells.add(own ? describe(target) : "");
        cells.add(own ? result.meetsTarget().map(Figures::verdict).orElse("") : "");
        return cells;
    }

    private static List<String> figures(Score.Timed score, Target target) {
        return target instanceof Target.MemoryOnly
                ? List.of("", "", "", Figures.mebibytes(score.peakBytes()), "")
                : Figures.of(score);
    }

    public static String describe(Target target) {
        return switch (target) {
            case Target.Faster(double times) -> factor(times);
            case Target.FasterAndCompact(double times, int percent) -> factor(times) + ", size within " + percent + "%";
            case Target.FasterOrNearFloor(double times, double floorTimes) ->
                factor(times) + ", or " + factor(floorTimes) + " download's time";
            case Target.CloseTo(Peer peer, double times) -> factor(times) + " " + peer.title() + "'s time";
            case Target.MemoryOnly _ -> (Target.MAX_PEAK_BYTES >> 20) + " MiB";
        };
    }

    private static String factor(double times) {
        return BigDecimal.valueOf(times).stripTrailingZeros().toPlainString() + "x";
    }
}
