package dev.millrace.bench.comparison;

import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.race.Race;
import dev.millrace.bench.result.Figures;
import dev.millrace.bench.result.MarkdownTable;
import dev.millrace.bench.result.Score;
import dev.millrace.bench.testbed.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/// Jobs that take turns with a baseline.
public record Comparison(Contender baseline, List<Contender> others) {
    private static final List<String> HEADINGS =
            List.of("Job", "Wall s", "Range", "CPU s", "Peak MiB", "Output MiB", "Speed");

    /// @param table in which speed is the baseline's time over the job's
    public record Report(String table, boolean hasFailure) {}

    /// @param race one without peers
    public static Report run(List<Comparison> comparisons, Race race, Trial trial)
            throws IOException, InterruptedException {
        var table = new MarkdownTable(HEADINGS, "Wall s", "Speed");
        List<Score> all = new ArrayList<>();
        for (Comparison comparison : comparisons) {
            List<Contender> contenders = new ArrayList<>(comparison.others);
            contenders.addFirst(comparison.baseline);
            List<Score> scores = race.compare(trial, contenders);
            scores.forEach(score -> table.add(row(score, scores.getFirst())));
            all.addAll(scores);
        }
        String failures = Figures.failures(trial.workload(), all);
        return new Report(table.layOut() + failures, !failures.isEmpty());
    }

    private static List<String> row(Score score, Score baseline) {
        List<String> row = new ArrayList<>(List.of(score.tool()));
        if (score instanceof Score.Timed timed) {
            row.addAll(Figures.of(timed));
            baseline.timed().ifPresent(base -> row.add(Figures.ratio(base.wallSeconds() / timed.wallSeconds())));
        }
        return row;
    }
}
