package dev.millrace.profile.sample;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.profile.Profile;
import dev.millrace.profile.Sample;
import dev.millrace.profile.Timeline;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// Samples every thread of the process while a job runs. Several samplers may run at once.
public final class Sampler implements AutoCloseable {
    public static final Duration DEFAULT_PERIOD = Duration.ofMillis(4);
    static final String THREAD_NAME = "profiler";

    private static final int MAX_SAMPLES = 100_000;
    private static final long MAX_PERIOD_MILLIS = 3_600_000;
    private static final long MIN_POLL_NANOS = 20_000_000;
    private static final long MAX_POLL_NANOS = 200_000_000;

    /// Clocks are read less often as the job gets longer: about this many times for the time so far.
    private static final int POLLS = 30;

    private final JobContext context;
    private final Duration period;
    private final StackRecording recording;
    private final @Nullable CpuClocks javaClocks;
    private final CpuClocks systemClocks;
    private final Duration cpuBefore;
    private final Instant start;
    private final long startNanos;
    private final StageRecorder stages;
    private final Thread poller = Thread.ofPlatform().daemon().name(THREAD_NAME).unstarted(this::poll);
    private volatile boolean stopped;

    private Sampler(JobContext context, Duration period, boolean exact) {
        this.context = context;
        this.period = period;
        this.recording = new StackRecording(period, exact);
        this.cpuBefore = processCpuTime();
        this.javaClocks = exact ? null : CpuClocks.ofJavaThreads();
        this.systemClocks = CpuClocks.ofSystemThreads();
        this.start = Instant.now();
        this.startNanos = System.nanoTime();
        this.stages = new StageRecorder(startNanos);
    }

    /// @param period the CPU time between two samples of a thread, taken in whole milliseconds and as at least one
    public static Sampler start(JobContext context, Duration period) {
        return start(context, period, "Linux".equals(System.getProperty("os.name")));
    }

    static Sampler start(JobContext context, Duration period, boolean exact) {
        Sampler sampler;
        try {
            sampler =
                    new Sampler(context, Duration.ofMillis(Math.clamp(period.toMillis(), 1, MAX_PERIOD_MILLIS)), exact);
        } catch (IllegalStateException | InternalError | NoClassDefFoundError e) {
            throw new JobException(
                    "cannot start the profiler; it needs a JDK with Flight Recorder and a writable java.io.tmpdir", e);
        }
        context.meter().addObserver(sampler.stages);
        sampler.poller.start();
        return sampler;
    }

    /// Call it once. If the stacks cannot be had, as when the JVM is exiting, it warns and leaves them out.
    public Profile stop() {
        context.meter().removeObserver(stages);
        long end = elapsed();
        Duration cpuTime = processCpuTime().minus(cpuBefore);
        stopPolling();
        Timeline timeline = stages.finish(end);
        var samples = new Reservoir(period, MAX_SAMPLES);
        try (recording) {
            recording.drain(start, end, javaClocks, samples);
            addThreadsWithoutStacks(end, samples);
        } catch (IOException | IllegalStateException e) {
            context.log().log(Log.Level.WARN, "The profile has no stacks: " + e.getMessage());
        }
        return new Profile(
                start,
                Duration.ofNanos(end),
                cpuTime,
                samples.period(),
                javaClocks == null,
                samples.samples(),
                timeline);
    }

    /// Discards the samples, unless [#stop] has taken them.
    @Override
    public void close() {
        if (!stopped) {
            context.meter().removeObserver(stages);
            stopPolling();
            recording.close();
        }
    }

    /// The recorder does not see the JVM's own threads, nor those that a native library starts.
    private void addThreadsWithoutStacks(long end, Reservoir samples) {
        long step = Series.stepFor(end);
        systemClocks.threads().forEach((id, usage) -> {
            // One tick may be a Java thread's that ran too briefly for a sample. Carriers are sampled as their virtual
            // threads.
            boolean ran = usage.cpu.between(0, end) > 1.5 * CpuClocks.NANOS_PER_TICK;
            if (ran && !recording.knows(id) && !usage.name.startsWith("ForkJoinPool-")) {
                ThreadRole role = ThreadRole.of(usage.name);
                // Such a thread starts with the name of the one that made it.
                String name = role == ThreadRole.JOB ? "native-" + id : usage.name;
                var thread = new Sample.Origin(id, name, role != ThreadRole.JOB);
                var stack = role.stack();
                for (long nanos = 0; nanos < end; nanos += step) {
                    samples.add(thread, nanos, usage.cpu.between(nanos, nanos + step), stack);
                }
            }
        });
    }

    private void poll() {
        boolean last = false;
        while (!last) {
            if (!stopped) {
                LockSupport.parkNanos(Math.clamp(elapsed() / POLLS, MIN_POLL_NANOS, MAX_POLL_NANOS));
            }
            last = stopped;
            long now = elapsed();
            if (javaClocks != null) {
                javaClocks.read(now);
            }
            systemClocks.read(now);
        }
    }

    /// Waits for the last reading even if interrupted, since a cancelled job is sampled too.
    private void stopPolling() {
        stopped = true;
        LockSupport.unpark(poller);
        boolean interrupted = false;
        while (poller.isAlive()) {
            try {
                poller.join();
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private long elapsed() {
        return System.nanoTime() - startNanos;
    }

    private static Duration processCpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }
}
