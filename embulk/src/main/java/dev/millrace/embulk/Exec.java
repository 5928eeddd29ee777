package dev.millrace.embulk;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.embulk.config.Section;
import java.util.List;
import java.util.Map;

/// The settings of `exec`, which fall back on the system properties of the same names.
record Exec(int maxThreads, int minOutputTasks, int previewRows) {
    private static final String MAX_THREADS = "max_threads";
    private static final String MIN_OUTPUT_TASKS = "min_output_tasks";

    /// All the files of a task are open at once.
    private static final int OUTPUT_TASK_LIMIT = 1024;

    /// Embulk's own. Those after the first two concern its pages, plugins, JRuby and other commands.
    private static final List<String> PROPERTIES = List.of(
            MAX_THREADS,
            MIN_OUTPUT_TASKS,
            "page_size",
            "log_level",
            "log_path",
            "embulk_home",
            "m2_repo",
            "gem_home",
            "gem_path",
            "guess_plugins",
            "default_guess_plugins",
            "guess_sample_buffer_bytes",
            "preview_sample_buffer_bytes");

    private static final List<String> PROPERTY_FAMILIES = List.of("jruby", "plugins.", "standards.");

    static Exec of(Map<String, String> properties) {
        for (String key : properties.keySet()) {
            if (!PROPERTIES.contains(key) && PROPERTY_FAMILIES.stream().noneMatch(key::startsWith)) {
                throw new UsageException(
                        "-X: unknown system property " + Messages.quote(key) + Messages.suggest(key, PROPERTIES));
            }
        }
        return new Exec(
                count(properties, MAX_THREADS, Integer.MAX_VALUE, Integer.MAX_VALUE),
                count(properties, MIN_OUTPUT_TASKS, 1, OUTPUT_TASK_LIMIT),
                EmbulkConfig.PREVIEW_ROWS);
    }

    private static int count(Map<String, String> properties, String key, int fallback, int max) {
        String text = properties.getOrDefault(key, Integer.toString(fallback));
        long count = text.matches("[0-9]{1,10}") ? Long.parseLong(text) : 0;
        if (count < 1 || count > max) {
            throw new UsageException(
                    "-X " + key + ": expected a whole number from 1 to " + max + ", not " + Messages.quote(text));
        }
        return (int) count;
    }

    Exec overriddenBy(Section options) {
        options.find("type").ifPresent(type -> type.choice(Map.of("local", true)));
        options.find(MAX_THREADS)
                .ifPresent(value -> value.differs(
                        "runs this many tasks at once",
                        "runs at most this many workers, and at most one for each core"));
        options.withoutEffect(
                "steers guess and preview",
                "millrace chooses its own samples",
                "preview_sample_buffer_bytes",
                "guess_sample_buffer_bytes",
                "guess_plugins",
                "exclude_guess_plugins");
        return new Exec(
                options.integer(MAX_THREADS, maxThreads, 1),
                options.find(MIN_OUTPUT_TASKS)
                        .map(value -> value.integer(1, OUTPUT_TASK_LIMIT))
                        .orElse(minOutputTasks),
                options.integer("preview_sample_rows", previewRows, 1));
    }
}
