package dev.millrace.formats.cast;

import dev.millrace.core.error.Messages;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;

/// Counts the values of a job that became null because they could not be converted, and gives one warning of them all
/// when the job's context closes. Safe for many threads.
public final class NulledValues implements JobContext.Shared {
    private static final JobContext.Key<NulledValues> KEY = context -> new NulledValues(context.log());

    private final Log log;
    private final Map<String, Long> counts = new TreeMap<>();
    private final Map<String, String> examples = new HashMap<>();

    private NulledValues(Log log) {
        this.log = log;
    }

    public static NulledValues of(JobContext context) {
        return context.get(KEY);
    }

    synchronized void add(String column, long count) {
        counts.merge(column, count, Long::sum);
    }

    synchronized void offerExample(String column, Supplier<String> example) {
        examples.computeIfAbsent(column, _ -> example.get());
    }

    @Override
    public synchronized void close() {
        if (!counts.isEmpty()) {
            var warning = new StringJoiner("; ", "values that could not be converted became null: ", "");
            counts.forEach((column, count) -> warning.add(
                    count + " in column " + Messages.quote(column) + " (for example, " + examples.get(column) + ")"));
            log.log(Log.Level.WARN, warning.toString());
        }
    }
}
