package dev.millrace.cli.report;

import dev.millrace.core.engine.Receipt;
import java.util.ArrayList;
import java.util.List;

/// The short report at the end of a job.
public final class Summary {
    private static final String ROW = "  %-10s %9s %12s";

    /// Stages that took less are left out.
    private static final double MIN_SECONDS = 0.005;

    private Summary() {}

    public static List<String> lines(Receipt receipt) {
        List<String> lines = new ArrayList<>();
        long bytes = receipt.bytesRead() > 0 ? receipt.bytesRead() : receipt.bytesWritten();
        lines.add("Done: " + Units.rows(receipt.rowsWritten()) + " in " + Units.seconds(receipt.seconds())
                + (receipt.rowsFiltered() > 0 ? ", " + Units.rows(receipt.rowsFiltered()) + " filtered" : "")
                + "; read " + Units.bytes((double) receipt.bytesRead()) + ", wrote "
                + Units.bytes((double) receipt.bytesWritten())
                + " (" + Units.bytes(bytes / receipt.seconds()) + "/s)");
        lines.add(ROW.formatted("stage", "busy", "waited for"));
        for (Receipt.StageTime time : receipt.stages()) {
            if (time.busySeconds() + time.waitingSeconds() >= MIN_SECONDS || time.stage() == receipt.bottleneck()) {
                lines.add(ROW.formatted(
                        time.stage().label(), Units.seconds(time.busySeconds()), Units.seconds(time.waitingSeconds())));
            }
        }
        lines.add("Bottleneck: " + receipt.bottleneck().label());
        return lines;
    }
}
