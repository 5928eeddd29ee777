package dev.millrace.bench.result;

import dev.millrace.bench.host.Usage;
import dev.millrace.bench.workload.Peer;
import dev.millrace.bench.workload.Target;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// Lays results out as a Markdown table that also lines up in a terminal, with any failures below it.
public final class Table {
    private static final List<String> HEADINGS =
            List.of("Workload", "Tool", "Wall s", "Range", "CPU s", "Peak MiB", "Output MiB", "Ratio", "Target", "Met");
    private static final int FIRST_FIGURE = HEADINGS.indexOf("Wall s");
    private static final int LAST_FIGURE = HEADINGS.indexOf("Ratio");
    private static final double MIB = 1 << 20;

    private Table() {}

    public static String of(List<Result> results) {
        List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
        var failures = new StringBuilder();
        for (Result result : results) {
            for (Score score : result.scores()) {
                rows.add(row(result, score));
                if (score instanceof Score.Failed(String tool, String reason)) {
                    failures.append(
                            "%nFAILED: %s, %s: %s%n".formatted(result.workload().name(), tool, reason));
                }
            }
        }
        return layOut(rows) + failures;
    }

    private static List<String> row(Result result, Score score) {
        boolean own = score.equals(result.millrace());
        Target target = result.workload().target();
        List<String> cells = new ArrayList<>(List.of(own ? result.workload().name() : "", score.tool()));
        cells.addAll(score.timed().map(timed -> figures(timed, target)).orElse(List.of("FAILED", "", "", "", "")));
        cells.add(own ? result.ratio().map(ratio -> decimals(ratio) + "x").orElse("") : "");
        cells.add(own ? describe(target) : "");
        cells.add(own ? result.meetsTarget().map(met -> met ? "yes" : "NO").orElse("") : "");
        return cells;
    }

    private static List<String> figures(Score.Timed score, Target target) {
        String peak = Long.toString(Math.round(score.peakBytes() / MIB));
        if (target instanceof Target.MemoryOnly) {
            return List.of("", "", "", peak, "");
        }
        var walls = score.runs().stream().mapToDouble(Usage::wallSeconds).summaryStatistics();
        return List.of(
                decimals(score.wallSeconds()),
                decimals(walls.getMin()) + "-" + decimals(walls.getMax()),
                decimals(score.cpuSeconds()),
                peak,
                score.outputBytes() == 0 ? "" : Long.toString(Math.round(score.outputBytes() / MIB)));
    }

    private static String describe(Target target) {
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

    private static String decimals(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }

    private static String layOut(List<List<String>> rows) {
        var pattern = new StringBuilder("|");
        var rule = new StringBuilder("|");
        for (int i = 0; i < HEADINGS.size(); i++) {
            int column = i;
            int width = rows.stream()
                    .mapToInt(row -> row.get(column).length())
                    .max()
                    .orElseThrow();
            boolean figure = i >= FIRST_FIGURE && i <= LAST_FIGURE;
            pattern.append(figure ? " %" : " %-").append(width).append("s |");
            rule.append(' ').repeat('-', width - 1).append(figure ? ": |" : "- |");
        }
        List<String> lines = new ArrayList<>();
        rows.forEach(row -> lines.add(pattern.toString().formatted(row.toArray())));
        lines.add(1, rule.toString());
        return String.join("\n", lines) + "\n";
    }
}
