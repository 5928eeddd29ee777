package dev.millrace.cli.report;

import dev.millrace.core.engine.Receipt;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// The short report at the end of a job.
public final class Summary {
    private static final String ROW = "  %-10s %9s %12s";

    /// Stages that took less are left out.
    private static final double MIN_SECONDS = 0.005;

    private Summary() {}

    /// The first line alone.
    public static String headline(Receipt receipt) {
        if (receipt.inputs().isEmpty() && receipt.rowsRead() == 0) {
            return "Done in " + Units.seconds(receipt.seconds());
        }
        long bytes = receipt.bytesRead() > 0 ? receipt.bytesRead() : receipt.bytesWritten();
        return "Done: " + Units.rows(receipt.rowsWritten()) + " in " + Units.seconds(receipt.seconds())
                + (receipt.rowsFiltered() > 0 ? ", " + Units.rows(receipt.rowsFiltered()) + " filtered" : "")
                + (receipt.rowsRejected() > 0 ? ", " + Units.rows(receipt.rowsRejected()) + " rejected" : "")
                + "; read " + Units.bytes((double) receipt.bytesRead()) + ", wrote "
                + Units.bytes((double) receipt.bytesWritten())
                + " (" + Units.bytes(bytes / receipt.seconds()) + "/s)";
    }

    public static List<String> lines(Receipt receipt) {
        List<String> lines = new ArrayList<>(List.of(headline(receipt)));
        lines.add(ROW.formatted("stage", "busy", "waited for"));
        for (Receipt.StageTime time : receipt.stages()) {
            if (time.busySeconds() + time.waitingSeconds() >= MIN_SECONDS || time.stage() == receipt.bottleneck()) {
                lines.add(ROW.formatted(
                        time.stage().label(), Units.seconds(time.busySeconds()), Units.seconds(time.waitingSeconds())));
            }
        }
        if (!receipt.phases().seconds().isEmpty()) {
            lines.add(phases(receipt));
            lines.add("Staged: " + Units.bytes((double) receipt.bytesWritten()) + " in " + receipt.shards()
                    + (receipt.shards() == 1 ? " shard" : " shards"));
        }
        lines.add("Bottleneck: " + receipt.bottleneck().label());
        return lines;
    }

    private static String phases(Receipt receipt) {
        return receipt.phases().seconds().entrySet().stream()
                .map(phase -> phase.getKey().label() + " " + Units.seconds(phase.getValue()))
                .collect(Collectors.joining(
                        ", ",
                        "Phases: ",
                        "; overlapping for " + Units.seconds(receipt.phases().overlapSeconds())));
    }
}
