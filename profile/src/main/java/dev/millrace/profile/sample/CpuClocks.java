package dev.millrace.profile.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/// Follows how much CPU time each thread uses, by reading its clock now and then.
final class CpuClocks {
    private static final int MAX_THREADS = 2048;
    private static final String TASKS = "/proc/self/task";
    static final long NANOS_PER_TICK = 10_000_000;

    /// The place of `utime` among the fields after the name; `stime` follows it.
    private static final int USER_TIME_FIELD = 11;

    record Reading(long id, String name, long cpuNanos) {}

    /// One thread's use of the CPU.
    static final class Usage {
        final Series cpu = new Series();
        String name = "";
        private long lastCpuNanos;
    }

    private final Supplier<List<Reading>> reader;
    private final Map<Long, Usage> threads = new HashMap<>();
    private final Map<Long, Long> usedBefore = new HashMap<>();
    private long lastNanos;

    private CpuClocks(Supplier<List<Reading>> reader) {
        this.reader = reader;
        reader.get().forEach(reading -> usedBefore.put(reading.id(), reading.cpuNanos()));
    }

    /// All threads by the system's ids, with those that Java does not know. Finds none except on Linux.
    static CpuClocks ofSystemThreads() {
        return new CpuClocks(CpuClocks::readSystemThreads);
    }

    /// Java's threads by their own ids.
    static CpuClocks ofJavaThreads() {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        return new CpuClocks(() -> Arrays.stream(bean.getAllThreadIds())
                .mapToObj(id -> new Reading(id, "", bean.getThreadCpuTime(id)))
                .toList());
    }

    /// @param nanos since the start of the profile
    void read(long nanos) {
        for (Reading reading : reader.get()) {
            long used = reading.cpuNanos() - usedBefore.getOrDefault(reading.id(), 0L);
            if (used > 0 && (threads.size() < MAX_THREADS || threads.containsKey(reading.id()))) {
                Usage usage = threads.computeIfAbsent(reading.id(), _ -> new Usage());
                usage.name = reading.name();
                usage.cpu.add(lastNanos, nanos, (double) Math.max(0, used - usage.lastCpuNanos));
                usage.lastCpuNanos = used;
            }
        }
        lastNanos = nanos;
    }

    /// Those that have used any time.
    Map<Long, Usage> threads() {
        return threads;
    }

    double nanosUsed(long thread, long from, long to) {
        Usage usage = threads.get(thread);
        return usage == null ? 0 : usage.cpu.between(from, to);
    }

    private static List<Reading> readSystemThreads() {
        List<Reading> readings = new ArrayList<>();
        String[] ids = new File(TASKS).list();
        byte[] buffer = new byte[1024];
        for (String id : ids == null ? new String[0] : ids) {
            try (var file = new FileInputStream(TASKS + "/" + id + "/stat")) {
                String stat = new String(buffer, 0, Math.max(0, file.read(buffer)), UTF_8);
                int nameEnd = stat.lastIndexOf(')');
                if (nameEnd > 0) {
                    String[] fields = stat.substring(nameEnd + 2).split(" ", USER_TIME_FIELD + 3);
                    long ticks = Long.parseLong(fields[USER_TIME_FIELD]) + Long.parseLong(fields[USER_TIME_FIELD + 1]);
                    String name = stat.substring(stat.indexOf('(') + 1, nameEnd);
                    readings.add(new Reading(Long.parseLong(id), name, ticks * NANOS_PER_TICK));
                }
            } catch (IOException _) {
                // The thread has ended since the listing.
            }
        }
        return readings;
    }
}
