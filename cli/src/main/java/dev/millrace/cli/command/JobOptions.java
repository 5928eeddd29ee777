package dev.millrace.cli.command;

import dev.millrace.cli.report.Progress;
import dev.millrace.cli.report.ReceiptFile;
import dev.millrace.cli.report.ReportFile;
import dev.millrace.cli.report.Summary;
import dev.millrace.cli.report.Terminal;
import dev.millrace.cli.report.Units;
import dev.millrace.core.engine.Engine;
import dev.millrace.core.engine.PinnedInputs;
import dev.millrace.core.engine.Receipt;
import dev.millrace.core.engine.ResumeState;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.MillraceException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Job;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.state.Journal;
import dev.millrace.profile.Profile;
import dev.millrace.profile.page.ProfilePage;
import dev.millrace.profile.sample.Sampler;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// What every command that runs a job shares: its resources, its log, its report and its profile.
final class JobOptions {
    static final String RESUME = "-r --resume --resume-state STATE";

    /// The options in which a resumed run may differ from the first. More bad rows may be allowed, to get past one.
    private static final Set<String> FREE_TO_CHANGE = Set.of(
            "--resume-state",
            "--threads",
            "--memory",
            "--report",
            "--profile",
            "--log-level",
            "--log-path",
            "--max-errors",
            "--rejects",
            "-X");

    private static final long MIN_BYTES_PER_WORKER = 1 << 20;

    private final Supplier<Optional<Integer>> threads;
    private final Supplier<Optional<String>> memory;
    private final Supplier<Optional<Path>> report;
    private final LogOption level;
    private final Supplier<Optional<Path>> profile;
    private final RejectOptions rejects;
    private final String command;
    private final Arguments arguments;
    private Supplier<Optional<ResumeState>> state = Optional::empty;
    private volatile @Nullable Cancellation running;

    JobOptions(Arguments arguments) {
        command = arguments.command().name();
        this.arguments = arguments;
        rejects = new RejectOptions(arguments);
        threads = arguments.option("--threads N", Integer.class, "Workers (default: one for each core).");
        memory = arguments.option("--memory SIZE", String.class, "The budget for data in flight, such as 512M.");
        report = arguments.option("--report FILE.json", Path.class, "Where to write the receipt.");
        profile = arguments.option("--profile FILE.html", Path.class, "Where to write a timeline and a flame graph.");
        level = new LogOption(arguments);
    }

    /// Adds `--resume`.
    ///
    /// @param settings what decides the job's result beside its options and its inputs, without secrets
    JobOptions resumable(Supplier<String> settings) {
        Supplier<Optional<Path>> path =
                arguments.option(RESUME, Path.class, "Keep the progress here, and go on from it after a failure.");
        state = () -> path.get()
                .map(file -> ResumeState.forRun(file, settings.get() + "\0" + arguments.given(FREE_TO_CHANGE)));
        return this;
    }

    /// @param defaults the resources to use where no option overrides them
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

    /// Runs `work` in a context of its own. Each call replaces the receipt, and each that succeeds the page.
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
        Resources resources = adjust.apply(resources(Resources.defaults()));
        requireRoom(resources);
        try (ResumeState resume = state.get().orElse(null)) {
            var context = new JobContext(resources, log, resume == null ? Journal.NONE : resume.journal());
            try (var _ = SignalGuard.watch(context.cancellation())) {
                Receipt receipt;
                Profile sampled;
                running = context.cancellation();
                try (context;
                        var sampler = page.isPresent() ? Sampler.start(context, Sampler.DEFAULT_PERIOD) : null) {
                    receipt = attempt(work, context, terminal, receiptFile);
                    rejects.appendFromNowOn();
                    sampled = sampler == null ? null : sampler.stop();
                } catch (RuntimeException e) {
                    if (resume != null && resume.isUnfinished()) {
                        log.log(
                                Log.Level.INFO,
                                "The progress is kept: run the same command to go on, "
                                        + "or 'millrace cleanup' to discard it");
                    }
                    throw e;
                }
                if (summary && log.isEnabled(Log.Level.INFO)) {
                    Summary.lines(receipt).forEach(terminal::println);
                }
                receiptFile.ifPresent(file -> file.write(receipt, null));
                if (sampled != null) {
                    page.orElseThrow().write(ProfilePage.render(title.get(), receipt, sampled));
                }
                if (resume != null) {
                    resume.succeeded();
                }
                return receipt;
            }
        } finally {
            running = null;
        }
    }

    /// Writes the receipt if the work fails.
    private Receipt attempt(
            Function<JobContext, Receipt> work,
            JobContext context,
            Terminal terminal,
            Optional<ReceiptFile> receiptFile) {
        long startNanos = System.nanoTime();
        RuntimeException failure;
        try (var _ = context.log().isEnabled(Log.Level.INFO) ? new Progress(context.meter(), terminal) : null) {
            context.cancellation().throwIfCancelled();
            rejects.applyTo(context);
            return work.apply(context);
        } catch (RuntimeException e) {
            // A full heap throws one instance again and again, which try-with-resources refuses to add to itself.
            failure = e.getCause() instanceof OutOfMemoryError ? new JobException(HeapGuard.OUT_OF_MEMORY, e) : e;
        } catch (OutOfMemoryError e) {
            failure = new JobException(HeapGuard.OUT_OF_MEMORY, e);
        }
        String error = failure instanceof MillraceException ? String.valueOf(failure.getMessage()) : "internal error";
        try {
            receiptFile.ifPresent(file -> file.write(
                    Receipt.of(PinnedInputs.of(context), context.meter(), System.nanoTime() - startNanos), error));
        } catch (JobException e) {
            context.log().log(Log.Level.WARN, String.valueOf(e.getMessage()));
        }
        throw failure;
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

    /// A job that starts with too little heap may crawl from one collection to the next, rather than fail.
    private static void requireRoom(Resources resources) {
        long heap = Runtime.getRuntime().maxMemory();
        if (resources.memoryBytes() + resources.threads() * MIN_BYTES_PER_WORKER > heap) {
            throw new UsageException("the heap of " + Units.bytes((double) heap) + " is too small for this job; "
                    + "lower --threads or --memory, or raise -Xmx in MILLRACE_OPTS");
        }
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
