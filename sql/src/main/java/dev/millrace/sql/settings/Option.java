package dev.millrace.sql.settings;

import dev.millrace.core.error.UsageException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The settings that are not about formats, under ClickHouse's names. Zero leaves a figure to millrace.
public enum Option {
    MAX_THREADS(0),
    MAX_MEMORY_USAGE(0),
    MAX_PARSING_THREADS(0),
    INPUT_FORMAT_PARALLEL_PARSING(true),
    OUTPUT_FORMAT_PARALLEL_FORMATTING(true),
    MIN_CHUNK_BYTES_FOR_PARALLEL_PARSING(0),
    MAX_DOWNLOAD_THREADS(0),
    MAX_DOWNLOAD_BUFFER_SIZE(0),
    S3_MAX_INFLIGHT_PARTS_FOR_ONE_FILE(0),
    S3_MIN_UPLOAD_PART_SIZE(0),
    S3_TRUNCATE_ON_INSERT(false),
    S3_CREATE_NEW_FILE_ON_INSERT(false),
    S3_THROW_ON_ZERO_FILES_MATCH(true),
    ENGINE_FILE_TRUNCATE_ON_INSERT(false),
    ENGINE_FILE_ALLOW_CREATE_MULTIPLE_FILES(false),
    /// Not ClickHouse's. An insert that makes a numbered file sets it on its table, so that no later read misses that.
    READ_NUMBERED_FILES(false),
    USE_HIVE_PARTITIONING(true),
    JOIN_USE_NULLS(false),
    LOG_QUERIES(true),
    QUERY_PROFILER_CPU_TIME_PERIOD_NS(0),
    QUERY_PROFILER_REAL_TIME_PERIOD_NS(0);

    private static final Pattern SIZE = Pattern.compile("(\\d{1,18})(?:([kKMGT])(i?)B?)?");

    private final boolean flag;
    private final long usual;

    Option(boolean usual) {
        this.flag = true;
        this.usual = usual ? 1 : 0;
    }

    Option(long usual) {
        this.flag = false;
        this.usual = usual;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    long usual() {
        return usual;
    }

    long parse(String text) {
        if (flag) {
            if (!text.matches("(?i)0|1|true|false")) {
                throw new UsageException(label() + " must be 0 or 1");
            }
            return text.equals("1") || text.equalsIgnoreCase("true") ? 1 : 0;
        }
        Matcher size = SIZE.matcher(text.equals("auto") ? "0" : text);
        if (!size.matches()) {
            throw new UsageException(label() + " must be a whole number, perhaps with a unit as in '64Mi'");
        }
        int power = size.group(2) == null ? 0 : "KMGT".indexOf(size.group(2).toUpperCase(Locale.ROOT)) + 1;
        long unit = Math.powExact("i".equals(size.group(3)) ? 1024L : 1000L, power);
        return Math.min(Long.parseLong(size.group(1)), Long.MAX_VALUE / unit) * unit;
    }
}
