package dev.millrace.bench.result;

import dev.millrace.bench.host.Usage;
import dev.millrace.bench.workload.Workload;
import java.util.List;
import java.util.Locale;

/// How figures and failures are written in every report.
public final class Figures {
    private static final double MIB = 1 << 20;

    private Figures() {}

    /// Wall time, its range, CPU time, peak memory and the size of the output.
    public static List<String> of(Score.Timed score) {
        return List.of(
                decimals(score.wallSeconds()),
                range(score),
                decimals(score.cpuSeconds()),
                mebibytes(score.peakBytes()),
                score.outputBytes() == 0 ? "" : mebibytes(score.outputBytes()));
    }

    public static String decimals(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }

    public static String ratio(double ratio) {
        return decimals(ratio) + "x";
    }

    public static String mebibytes(long bytes) {
        return Long.toString(Math.round(bytes / MIB));
    }

    public static String exactMebibytes(long bytes) {
        return decimals(bytes / MIB);
    }

    /// The shortest and the longest wall time.
    private static String range(Score.Timed score) {
        var walls = score.runs().stream().mapToDouble(Usage::wallSeconds).summaryStatistics();
        return decimals(walls.getMin()) + "-" + decimals(walls.getMax());
    }

    public static String verdict(boolean met) {
        return met ? "yes" : "NO";
    }

    /// A paragraph for each score that is a failure.
    public static String failures(Workload workload, List<Score> scores) {
        var failures = new StringBuilder();
        for (Score score : scores) {
            if (score instanceof Score.Failed(String tool, String reason)) {
                failures.append("%nFAILED: %s, %s: %s%n".formatted(workload.name(), tool, reason));
            }
        }
        return failures.toString();
    }
}
