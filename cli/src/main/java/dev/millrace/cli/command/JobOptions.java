package dev.millrace.cli.command;

import dev.millrace.cli.report.Progress;
import dev.millrace.cli.report.ReceiptFile;
import dev.millrace.cli.report.Summary;
import dev.millrace.cli.report.Terminal;
import dev.millrace.cli.report.Units;
import dev.millrace.core.engine.Engine;
import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Job;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// What every command that runs a job shares: its resources, its log and its report.
final class JobOptions {
    @Option(names = "--threads", paramLabel = "N", description = "Workers (default: one for each core).")
    private @Nullable Integer threads;

    @Option(names = "--memory", paramLabel = "SIZE", description = "The budget for data in flight, such as 512M.")
    private @Nullable String memory;

    @Option(names = "--report", paramLabel = "FILE.json", description = "Where to write the receipt.")
    private @Nullable String report;

    @Option(
            names = {"-l", "--log-level"},
            paramLabel = "LEVEL",
            description = "error, warn, info, debug or trace.")
    private Log.Level level = Log.Level.INFO;

    /// @param defaults the resources to use where no option overrides them
    void run(Job job, Resources defaults, Terminal terminal) {
        ReceiptFile receiptFile = report == null ? null : ReceiptFile.check(Path.of(report));
        Log log = terminal.log(level);
        Receipt receipt;
        try (var context = new JobContext(resources(defaults), log);
                var _ = new SignalGuard(context.cancellation());
                var _ = log.isEnabled(Log.Level.INFO) ? new Progress(context.meter(), terminal) : null) {
            receipt = Engine.run(job, context);
        } catch (OutOfMemoryError e) {
            throw new JobException("out of memory; lower --threads or --memory, or raise -Xmx in MILLRACE_OPTS", e);
        }
        if (log.isEnabled(Log.Level.INFO)) {
            Summary.lines(receipt).forEach(terminal::println);
        }
        if (receiptFile != null) {
            receiptFile.write(receipt);
        }
    }

    private Resources resources(Resources defaults) {
        Resources resources = threads == null ? defaults : defaults.withThreads(threads);
        if (memory == null) {
            return resources;
        }
        long bytes = Units.parseBytes(memory);
        long heap = Runtime.getRuntime().maxMemory();
        if (bytes > heap / 10 * 9) {
            throw new UsageException("--memory " + memory + " does not fit the heap of " + Units.bytes((double) heap)
                    + "; raise -Xmx in MILLRACE_OPTS");
        }
        return resources.withMemoryBytes(bytes);
    }
}
