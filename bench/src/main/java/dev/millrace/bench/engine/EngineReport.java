package dev.millrace.bench.engine;

import dev.millrace.bench.result.Figures;
import dev.millrace.bench.result.MarkdownTable;
import dev.millrace.bench.result.Score;
import dev.millrace.bench.testbed.Testbed;
import dev.millrace.bench.testbed.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// The scores of the experiment, and their table.
public final class EngineReport {
    private static final List<String> HEADINGS =
            List.of("Task", "Objects", "Serial s", "Serial MB/s", "Default s", "Default MB/s", "Gain", "Peak MiB");

    record Line(Task task, Score serial, Score defaults) {}

    private final Trial trial;
    private final List<Line> lines;

    EngineReport(Trial trial, List<Line> lines) {
        this.trial = trial;
        this.lines = lines;
    }

    public boolean hasFailure() {
        return scores().stream().anyMatch(Score.Failed.class::isInstance);
    }

    public String layOut() {
        var table = new MarkdownTable(HEADINGS, "Objects", HEADINGS.getLast());
        lines.forEach(line -> table.add(row(line)));
        return table.layOut() + Figures.failures(trial.workload(), scores()) + legend();
    }

    private String legend() {
        return """

                - Size: %d rows of lineorder, %d MB of CSV. The link waits %d ms and carries %d MB/s on each connection.
                - Reading takes `max` of every column. Serial is `%s`.
                - Writing inserts from a local file. Serial is `%s`.
                - One insert writes five objects, with `PARTITION BY`. Serial then has one connection for each.
                - Gain is the serial time over the default's. Peak MiB is the default's.""".formatted(
                        trial.dataset().summary().rows(),
                        Math.round(megabytes()),
                        Testbed.LINK_LATENCY.toMillis(),
                        Testbed.LINK_BYTES_PER_SECOND / 1_000_000,
                        new Task(false, 1).serialSettings(),
                        new Task(true, 1).serialSettings());
    }

    private List<Score> scores() {
        return lines.stream()
                .flatMap(line -> Stream.of(line.serial(), line.defaults()))
                .toList();
    }

    private List<String> row(Line line) {
        List<String> cells = new ArrayList<>(
                List.of(line.task().verb(), Integer.toString(line.task().objects())));
        cells.addAll(figures(line.serial()));
        cells.addAll(figures(line.defaults()));
        if (line.serial() instanceof Score.Timed serial && line.defaults() instanceof Score.Timed defaults) {
            cells.add(Figures.ratio(serial.wallSeconds() / defaults.wallSeconds()));
            cells.add(Figures.mebibytes(defaults.peakBytes()));
        }
        return cells;
    }

    private List<String> figures(Score score) {
        return score.timed()
                .map(Score.Timed::wallSeconds)
                .map(seconds -> List.of(Figures.decimals(seconds), Long.toString(Math.round(megabytes() / seconds))))
                .orElse(List.of("FAILED", ""));
    }

    private double megabytes() {
        return trial.dataset().bytes() / 1e6;
    }
}
