package dev.millrace.sql.settings;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.Limits;
import dev.millrace.core.runtime.Resources;
import dev.millrace.sql.format.FormatSettings;
import dev.millrace.sql.syntax.Setting;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/// The settings in effect. One that millrace does not know is an error, since it might have changed the answer.
public record Settings(Map<Option, Long> options, FormatSettings formats) {
    public static final Settings DEFAULT = new Settings(Map.of(), FormatSettings.DEFAULT);

    private static final int MIN_SLICE_BYTES = 4 << 10;
    private static final int MAX_SLICE_BYTES = 16 << 20;

    /// These tune or unlock parts of ClickHouse that millrace does without, and change no result.
    private static final Set<String> WITHOUT_EFFECT = Set.of(
            "allow_introspection_functions",
            "allow_experimental_analyzer",
            "enable_analyzer",
            "allow_suspicious_low_cardinality_types",
            "allow_nullable_key",
            "index_granularity",
            "max_block_size",
            "max_insert_block_size",
            "max_insert_threads",
            "min_insert_block_size_rows",
            "min_insert_block_size_bytes",
            "max_partitions_per_insert_block",
            "max_read_buffer_size",
            "max_bytes_before_external_group_by",
            "max_bytes_before_external_sort",
            "optimize_count_from_files",
            "use_cache_for_count_from_files",
            "s3_list_object_keys_size",
            "s3_max_single_part_upload_size",
            "s3_max_upload_part_size",
            "s3_upload_part_size_multiply_factor",
            "s3_upload_part_size_multiply_parts_count_threshold",
            "s3_max_connections",
            "s3_connect_timeout_ms",
            "s3_request_timeout_ms",
            "s3_max_single_read_retries",
            "s3_max_redirects",
            "s3_skip_empty_files",
            "s3_validate_etag_on_read",
            "send_logs_level");

    /// Settings of which only one value can be honoured.
    private static final Map<String, String> FIXED =
            Map.of("session_timezone", "UTC", "s3_ignore_file_doesnt_exist", "0", "s3_strict_upload_part_size", "0");

    public Settings with(List<Setting> changes) {
        Settings result = this;
        for (Setting change : changes) {
            try {
                result = result.with(change.name(), change.value());
            } catch (UsageException e) {
                throw change.at().error(requireNonNull(e.getMessage()));
            }
        }
        return result;
    }

    private Settings with(String name, String value) {
        for (Option option : Option.values()) {
            if (option.label().equals(name)) {
                Map<Option, Long> changed = new HashMap<>(options);
                changed.put(option, option.parse(value));
                return new Settings(Map.copyOf(changed), formats);
            }
        }
        if (FormatSettings.names().contains(name)) {
            return new Settings(options, formats.with(name, value));
        }
        if (FIXED.containsKey(name) && !FIXED.get(name).equals(value)) {
            throw new UsageException(name + " can only be " + FIXED.get(name));
        }
        if (!FIXED.containsKey(name) && !WITHOUT_EFFECT.contains(name)) {
            throw new UsageException("the setting " + Messages.quote(name) + " is not supported"
                    + Messages.suggest(name, values().keySet()));
        }
        return this;
    }

    public long get(Option option) {
        return options.getOrDefault(option, option.usual());
    }

    public boolean isOn(Option option) {
        return get(option) != 0;
    }

    /// All that take effect, by name.
    public Map<String, String> values() {
        Map<String, String> values = new TreeMap<>();
        Stream.of(Option.values()).forEach(option -> values.put(option.label(), Long.toString(get(option))));
        FormatSettings.names().forEach(name -> values.put(name, formats.get(name)));
        return values;
    }

    public Resources applyTo(Resources usual) {
        Resources resources = usual.withLimits(new Limits(
                count(Option.MAX_DOWNLOAD_THREADS),
                get(Option.MAX_DOWNLOAD_BUFFER_SIZE),
                count(Option.S3_MAX_INFLIGHT_PARTS_FOR_ONE_FILE),
                get(Option.S3_MIN_UPLOAD_PART_SIZE),
                !isOn(Option.INPUT_FORMAT_PARALLEL_PARSING) || get(Option.MAX_PARSING_THREADS) == 1,
                !isOn(Option.OUTPUT_FORMAT_PARALLEL_FORMATTING)));
        if (isOn(Option.MAX_THREADS)) {
            resources = resources.withThreads(Math.min(count(Option.MAX_THREADS), Resources.MAX_THREADS));
        }
        if (isOn(Option.MAX_MEMORY_USAGE)) {
            resources = resources.withMemoryBytes(
                    Math.min(get(Option.MAX_MEMORY_USAGE), Runtime.getRuntime().maxMemory() / 2));
        }
        long sliceBytes = get(Option.MIN_CHUNK_BYTES_FOR_PARALLEL_PARSING);
        return sliceBytes == 0
                ? resources
                : resources.withSliceBytes(Math.clamp(sliceBytes, MIN_SLICE_BYTES, MAX_SLICE_BYTES));
    }

    /// The shorter of the two sampling periods, if either is set.
    public Optional<Duration> samplingPeriod() {
        return Stream.of(Option.QUERY_PROFILER_CPU_TIME_PERIOD_NS, Option.QUERY_PROFILER_REAL_TIME_PERIOD_NS)
                .filter(this::isOn)
                .map(this::get)
                .min(Long::compare)
                .map(Duration::ofNanos);
    }

    private int count(Option option) {
        return Math.clamp(get(option), 0, Integer.MAX_VALUE);
    }
}
