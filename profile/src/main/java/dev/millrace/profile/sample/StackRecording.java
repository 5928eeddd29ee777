package dev.millrace.profile.sample;

import dev.millrace.profile.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/// A flight recording of stack samples alone. The recorder's stock settings would add the environment, the system
/// properties and the command line, which hold secrets.
final class StackRecording implements AutoCloseable {
    private static final String CPU_SAMPLE = "jdk.CPUTimeSample";
    private static final String CPU_SAMPLES_LOST = "jdk.CPUTimeSamplesLost";
    private static final String JAVA_SAMPLE = "jdk.ExecutionSample";
    private static final String NATIVE_SAMPLE = "jdk.NativeMethodSample";
    private static final String SAMPLED_THREAD = "sampledThread";
    private static final long MAX_BYTES = 256L << 20;

    /// A thread in native code that uses less of a core than this is taken to be blocked there.
    private static final double MIN_NATIVE_LOAD = 0.25;

    private final Recording recording = new Recording();
    private final long periodNanos;
    private final Stacks stacks = new Stacks();
    private final Map<Long, Sample.Origin> origins = new HashMap<>();
    private final Set<Long> javaThreads = new HashSet<>();
    private final Map<Long, Long> lastSampled = new HashMap<>();

    /// @param exact whether to sample by each thread's CPU clock, which only Linux can do
    StackRecording(Duration period, boolean exact) {
        periodNanos = period.toNanos();
        if (exact) {
            recording
                    .enable(CPU_SAMPLE)
                    .with("throttle", period.toMillis() + "ms")
                    .withStackTrace();
            recording.enable(CPU_SAMPLES_LOST);
        } else {
            recording.enable(JAVA_SAMPLE).withPeriod(period);
            recording.enable(NATIVE_SAMPLE).withPeriod(period);
        }
        recording.setMaxSize(MAX_BYTES);
        recording.start();
    }

    /// Stops, and hands over the samples of the `end` nanoseconds from `start`.
    ///
    /// @param javaClocks needed to weigh samples that are not exact
    void drain(Instant start, long end, @Nullable CpuClocks javaClocks, Reservoir samples) throws IOException {
        recording.stop();
        Path dump = Files.createTempFile("millrace-", ".jfr");
        try {
            recording.dump(dump);
            try (var events = new RecordingFile(dump)) {
                while (events.hasMoreEvents()) {
                    RecordedEvent event = events.readEvent();
                    RecordedThread thread =
                            event.hasField(SAMPLED_THREAD) ? event.getThread(SAMPLED_THREAD) : event.getThread();
                    if (thread == null) {
                        continue;
                    }
                    javaThreads.add(thread.getOSThreadId());
                    long nanos = Duration.between(start, event.getStartTime()).toNanos();
                    if (nanos >= 0 && nanos <= end) {
                        if (javaClocks == null) {
                            addExact(event, thread, nanos, samples);
                        } else {
                            addEstimated(event, thread, nanos, javaClocks, samples);
                        }
                    }
                }
            }
        } finally {
            Files.deleteIfExists(dump);
        }
    }

    /// Whether the drained recording has met the thread, by the system's id, even outside the job's time.
    boolean knows(long thread) {
        return javaThreads.contains(thread);
    }

    private void addExact(RecordedEvent event, RecordedThread thread, long nanos, Reservoir samples) {
        String type = event.getEventType().getName();
        if (type.equals(CPU_SAMPLE)) {
            double cpuNanos = (double) event.getDuration("samplingPeriod").toNanos();
            samples.add(origin(thread), nanos, cpuNanos, stacks.of(event.getStackTrace()));
        } else if (type.equals(CPU_SAMPLES_LOST)) {
            samples.add(origin(thread), nanos, event.getInt("lostSamples") * (double) periodNanos, Stacks.UNKNOWN);
        }
    }

    /// These samples visit only a few threads at a time, and blocked ones too. So each is given the CPU time that its
    /// thread has used since the one before.
    private void addEstimated(
            RecordedEvent event, RecordedThread thread, long nanos, CpuClocks clocks, Reservoir samples) {
        String type = event.getEventType().getName();
        boolean inNative = type.equals(NATIVE_SAMPLE);
        if (!inNative && !type.equals(JAVA_SAMPLE)) {
            return;
        }
        long id = thread.getJavaThreadId();
        long last = lastSampled.getOrDefault(id, 0L);
        boolean blocked =
                inNative && clocks.nanosUsed(id, nanos, nanos + periodNanos) < MIN_NATIVE_LOAD * (double) periodNanos;
        if (nanos > last && !blocked) {
            lastSampled.put(id, nanos);
            samples.add(origin(thread), nanos, clocks.nanosUsed(id, last, nanos), stacks.of(event.getStackTrace()));
        }
    }

    private Sample.Origin origin(RecordedThread thread) {
        return origins.computeIfAbsent(thread.getId(), _ -> {
            String name = thread.isVirtual() ? "virtual" : Objects.requireNonNullElse(thread.getJavaName(), "unnamed");
            return new Sample.Origin(Math.max(0, thread.getOSThreadId()), name, ThreadRole.of(name) != ThreadRole.JOB);
        });
    }

    @Override
    public void close() {
        recording.close();
    }
}
