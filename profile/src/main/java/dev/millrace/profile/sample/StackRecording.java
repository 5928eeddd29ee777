package dev.millrace.profile.sample;

import java.nio.file.Files;
import java.util.HashMap;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import java.util.Objects;
import java.nio.file.Path;

import dev.millrace.profile.Sample;
import java.time.Duration;
import java.time.Instant;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;

/// A flight recording of stack samples alone. The recorder's stock settings would add the environment, the system
/// properties and the command line, which hold secrets.
final class StackRecording implements AutoCloseable {
    private static final String CPU_SAMPLE = "jdk.CPUTimeSample";
    private static final String CPU_SAMPLES_LOST = "jdk.CPUTimeSamplesLost";
    private static final String JAVA_SAMPLE = "jdk.ExecutionSample";
    private static final String NATIVE_SAMPLE = "jdk.NativeMethodSample";
    private static final long MAX_BYTES = 256L << 20;

    /// A thread in native code that uses less of a core than this is taken to be blocked there.
    private static final double MIN_NATIVE_LOAD = 0.25;

    private final Recording recording = new Recording();
    private final long periodNanos;
    private final Stacks stacks = new Stacks();
    private final Map<Long, Sample.Origin> origins = new HashMap<>();
    private final Map<Long, Long> lastSampled = new HashMap<>();

    /// @param exact whether to sample by each thread's CPU clock, which only Linux can do
    StackRecording(Duration period, boolean exact) {
        periodNanos = period.toNanos();
        if (exact) {
            recording.enable(CPU_SAMPLE).with("throttle", period.toMillis() + "ms").withStackTrace();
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
                    long nanos = Duration.between(start, event.getStartTime()).toNanos();
                    if (nanos >= 0 && nanos <= end) {
                        if (javaClocks == null) {
                            addExact(event, nanos, samples);
                        } else {
                            addEstimated(event, nanos, javaClocks, samples);
                        }
                    }
                }
            }
        } finally {
            Files.deleteIfExists(dump);
        }
    }

    private void addExact(RecordedEvent event, long nanos, Reservoir samples) {
        String type = event.getEventType().getName();
        RecordedThread thread = event.getThread();
        if (thread != null && type.equals(CPU_SAMPLE)) {
            double cpuNanos = (double) event.getDuration("samplingPeriod").toNanos();
            samples.add(origin(thread), nanos, cpuNanos, stacks.of(event.getStackTrace()));
        } else if (thread != null && type.equals(CPU_SAMPLES_LOST)) {
            samples.add(origin(thread), nanos, event.getInt("lostSamples") * (double) periodNanos, Stacks.UNKNOWN);
        }
    }

    /// These samples visit only a few threads at a time, and blocked ones too. So each is given the CPU time that its
    /// thread has used since the one before.
    private void addEstimated(RecordedEvent event, long nanos, CpuClocks clocks, Reservoir samples) {
        String type = event.getEventType().getName();
        boolean inNative = type.equals(NATIVE_SAMPLE);
        RecordedThread thread = inNative || type.equals(JAVA_SAMPLE) ? event.getThread("sampledThread") : null;
        if (thread == null) {
            return;
        }
        long id = thread.getJavaThreadId();
        long last = lastSampled.getOrDefault(id, 0L);
        boolean blocked = inNative && clocks.nanosUsed(id, nanos, nanos + periodNanos) < MIN_NATIVE_LOAD * (double) periodNanos;
        if (nanos > last && !blocked) {
            lastSampled.put(id, nanos);
            samples.add(origin(thread), nanos, clocks.nanosUsed(id, last, nanos), stacks.of(event.getStackTrace()));
        }
    }

    private Sample.Origin origin(RecordedThread thread) {
        return origins.computeIfAbsent(thread.getId(), _ -> {
            String name = Objects.requireNonNullElse(thread.getJavaName(), "unnamed");
            return new Sample.Origin(thread.getOSThreadId(), name, ThreadRole.of(name) != ThreadRole.JOB);
        });
    }

    @Override
    public void close() {
        recording.close();
    }
}
