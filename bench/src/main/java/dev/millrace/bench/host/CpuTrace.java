package dev.millrace.bench.host;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/// Samples one process's CPU time, so that it can be told afterwards for a moment before the exit.
public final class CpuTrace implements AutoCloseable {
    private static final long INTERVAL_MILLIS = 20;

    private final ConcurrentNavigableMap<Instant, Duration> samples = new ConcurrentSkipListMap<>();
    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    private Optional<ProcessHandle> child = Optional.empty();

    void followChildOf(ProcessHandle parent) {
        var _ = sampler.scheduleAtFixedRate(() -> sample(parent), 0, INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void sample(ProcessHandle parent) {
        Instant now = Instant.now();
        child = child.or(() -> parent.children().findFirst());
        child.flatMap(process -> process.info().totalCpuDuration()).ifPresent(cpu -> samples.put(now, cpu));
    }

    /// By the first sample from that moment on, so never too little. Empty if the process ended before one was taken.
    public Optional<Double> secondsAt(Instant moment) {
        return Optional.ofNullable(samples.ceilingEntry(moment))
                .map(sample -> sample.getValue().toNanos() / 1e9);
    }

    @Override
    public void close() {
        sampler.close();
    }
}
