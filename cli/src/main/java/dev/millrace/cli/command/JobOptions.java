package dev.millrace.cli.command;

import dev.millrace.cli.report.Progress;
import dev.millrace.cli.report.ReceiptFile;
import dev.millrace.cli.report.ReportFile;
import dev.millrace.cli.report.Summary;
import dev.millrace.cli.report.Terminal;
import dev.millrace.cli.report.Units;
import dev.millrace.core.engine.Engine;
import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Job;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.profile.Profile;
import dev.millrace.profile.page.ProfilePage;
import dev.millrace.profile.sample.Sampler;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// What every command that runs a job shares: its resources, its log, its report and its profile.
final class JobOptions {
    private final Supplier<Optional<Integer>> threads;
    private final Supplier<Optional<String>> memory;
    private final Supplier<Optional<Path>> report;
    private final LogOption level;
    private final Supplier<Optional<Path>> profile;
    private final RejectOptions rejects;
    private final String command;
    private volatile @Nullable Cancellation running;

    JobOptions(Arguments arguments) {
        command = arguments.command().name();
        rejects = new RejectOptions(arguments);
        threads = arguments.option("--threads N", Integer.class, "Workers (default: one for each core).");
        memory = arguments.option("--memory SIZE", String.class, "The budget for data in flight, such as 512M.");
        report = arguments.option("--report FILE.json", Path.class, "Where to write the receipt.");
        profile = arguments.option("--profile FILE.html", Path.class, "Where to write a timeline and a flame graph.");
        level = new LogOption(arguments);
    }

    /// @param defaults the resources to use where no option overrides them
    void run(Job job, Resources defaults, Terminal terminal) {
        run(job, defaults, terminal, (_, _) -> {});
    }

    /// @param committed runs at once after the job's commit
    void run(Job job, Resources defaults, Terminal terminal, BiConsumer<Receipt, JobContext> committed) {
        run(
                context -> {
                    Receipt receipt = Engine.run(job, context);
                    committed.accept(receipt, context);
                    return receipt;
                },
                defaults,
                terminal);
    }

    void run(Function<JobContext, Receipt> work, Resources defaults, Terminal terminal) {
        run(() -> "millrace " + command, work, _ -> resources(defaults), terminal, true);
    }

    /// Runs `work` in a context of its own. Each call that succeeds replaces the report and the page.
    ///
    /// @param title heads the profile page, so it must hold no secret
    /// @param adjust has the last word on the resources
    /// @param summary whether to print the stages and the bottleneck at the end
    Receipt run(
            Supplier<String> title,
            Function<JobContext, Receipt> work,
            UnaryOperator<Resources> adjust,
            Terminal terminal,
            boolean summary) {
        Optional<ReceiptFile> receiptFile = report.get().map(ReceiptFile::check);
        Optional<ReportFile> page =
                profile.get().map(path -> ReportFile.check(path, "profile", "a profile page", ProfilePage.START));
        Log log = log(terminal);
        var context = new JobContext(adjust.apply(resources(Resources.defaults())), log);
        try (var _ = SignalGuard.watch(context.cancellation())) {
            Receipt receipt;
            Profile sampled;
            running = context.cancellation();
            try (context;
                    var sampler = page.isPresent() ? Sampler.start(context, Sampler.DEFAULT_PERIOD) : null) {
                context.cancellation().throwIfCancelled();
                rejects.applyTo(context);
                try (var _ = log.isEnabled(Log.Level.INFO) ? new Progress(context.meter(), terminal) : null) {
                    receipt = work.apply(context);
                }
                sampled = sampler == null ? null : sampler.stop();
            }
            if (summary && log.isEnabled(Log.Level.INFO)) {
                Summary.lines(receipt).forEach(terminal::println);
            }
            receiptFile.ifPresent(file -> file.write(receipt));
            if (sampled != null) {
                page.orElseThrow().write(ProfilePage.render(title.get(), receipt, sampled));
            }
            return receipt;
        } catch (OutOfMemoryError e) {
            throw new JobException("out of memory; lower --threads or --memory, or raise -Xmx in MILLRACE_OPTS", e);
        } finally {
            running = null;
        }
    }

    RejectOptions rejects() {
        return rejects;
    }

    /// Cancels the work that is running, from any thread. Returns false if there is none.
    boolean cancel(String why) {
        Cancellation cancellation = running;
        if (cancellation != null) {
            cancellation.cancel(why);
        }
        return cancellation != null;
    }

    /// The log at the level that was asked for.
    Log log(Terminal terminal) {
        return level.on(terminal);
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
