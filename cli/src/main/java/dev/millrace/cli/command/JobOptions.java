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
import java.util.Optional;
import java.util.function.Supplier;

/// What every command that runs a job shares: its resources, its log and its report.
final class JobOptions {
    private final Supplier<Optional<Integer>> threads;
    private final Supplier<Optional<String>> memory;
    private final Supplier<Optional<Path>> report;
    private final Supplier<Optional<Log.Level>> level;

    JobOptions(Arguments arguments) {
        threads = arguments.option("--threads N", Integer.class, "Workers (default: one for each core).");
        memory = arguments.option("--memory SIZE", String.class, "The budget for data in flight, such as 512M.");
        report = arguments.option("--report FILE.json", Path.class, "Where to write the receipt.");
        level = arguments.option("-l --log-level LEVEL", Log.Level.class, "error, warn, info, debug or trace.");
    }

    /// @param defaults the resources to use where no option overrides them
    void run(Job job, Resources defaults, Terminal terminal) {
        Optional<ReceiptFile> receiptFile = report.get().map(ReceiptFile::check);
        Log log = terminal.log(level.get().orElse(Log.Level.INFO));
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
        receiptFile.ifPresent(file -> file.write(receipt));
    }

    private Resources resources(Resources defaults) {
        Resources resources = threads.get().map(defaults::withThreads).orElse(defaults);
        return memory.get()
                .map(JobOptions::withinHeap)
                .map(resources::withMemoryBytes)
                .orElse(resources);
    }

    private static long withinHeap(String size) {
        long bytes = Units.parseBytes(size);
        long heap = Runtime.getRuntime().maxMemory();
        if (bytes > heap / 10 * 9) {
            throw new UsageException("--memory " + size + " does not fit the heap of " + Units.bytes((double) heap)
                    + "; raise -Xmx in MILLRACE_OPTS");
        }
        return bytes;
    }
}
