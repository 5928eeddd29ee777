package dev.millrace.sql.format;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.util.Locale;
/// The format settings, each named as in ClickHouse, with its default and the values that can be honoured.
///
/// A default differs from ClickHouse's only where that one drops or invents values, and for compression.

enum Setting {
    FORMAT_CSV_DELIMITER(",", Range.CHARACTER),
    FORMAT_CSV_NULL_REPRESENTATION("\\N", Range.LINE),
    FORMAT_CSV_ALLOW_DOUBLE_QUOTES("1", Range.SWITCH),
    FORMAT_CSV_ALLOW_SINGLE_QUOTES("0", Range.DEFAULT_ONLY),
    FORMAT_TSV_NULL_REPRESENTATION("\\N", Range.LINE),
    INPUT_FORMAT_CSV_TRIM_WHITESPACES("1", Range.SWITCH),
    INPUT_FORMAT_CSV_EMPTY_AS_DEFAULT("1", Range.SWITCH),
    INPUT_FORMAT_CSV_DETECT_HEADER("1", Range.SWITCH),
    INPUT_FORMAT_CSV_SKIP_FIRST_LINES("0", Range.COUNT),
    INPUT_FORMAT_CSV_ALLOW_VARIABLE_NUMBER_OF_COLUMNS("0", Range.SWITCH),
    INPUT_FORMAT_CSV_USE_DEFAULT_ON_BAD_VALUES("0", Range.DEFAULT_ONLY),
    INPUT_FORMAT_CSV_ENUM_AS_NUMBER("0", Range.DEFAULT_ONLY),
    INPUT_FORMAT_CSV_ARRAYS_AS_NESTED_CSV("0", Range.DEFAULT_ONLY),
    INPUT_FORMAT_TSV_EMPTY_AS_DEFAULT("0", Range.SWITCH),
    INPUT_FORMAT_TSV_DETECT_HEADER("1", Range.SWITCH),
    INPUT_FORMAT_TSV_SKIP_FIRST_LINES("0", Range.COUNT),
    INPUT_FORMAT_TSV_ALLOW_VARIABLE_NUMBER_OF_COLUMNS("0", Range.SWITCH),
    INPUT_FORMAT_NULL_AS_DEFAULT("0", Range.SWITCH),
    INPUT_FORMAT_SKIP_UNKNOWN_FIELDS("0", Range.SWITCH),
    INPUT_FORMAT_DEFAULTS_FOR_OMITTED_FIELDS("0", Range.SWITCH),
    INPUT_FORMAT_WITH_NAMES_USE_HEADER("1", Range.SWITCH),
    INPUT_FORMAT_WITH_TYPES_USE_HEADER("1", Range.DEFAULT_ONLY),
    INPUT_FORMAT_ALLOW_ERRORS_NUM("0", Range.COUNT),
    INPUT_FORMAT_ALLOW_ERRORS_RATIO("0", Range.RATIO),

    // What these permit is always read, since it has only one meaning.
    INPUT_FORMAT_CSV_SKIP_TRAILING_EMPTY_LINES("0", Range.SWITCH),
    INPUT_FORMAT_CSV_ALLOW_CR_END_OF_LINE("0", Range.SWITCH),
    INPUT_FORMAT_CSV_ALLOW_WHITESPACE_OR_TAB_AS_DELIMITER("0", Range.SWITCH),
    INPUT_FORMAT_TSV_SKIP_TRAILING_EMPTY_LINES("0", Range.SWITCH),
    INPUT_FORMAT_TSV_CRLF_END_OF_LINE("0", Range.SWITCH),
    DATE_TIME_INPUT_FORMAT("best_effort", Range.TIME_SYNTAX),

    DATE_TIME_OUTPUT_FORMAT("simple", Range.DEFAULT_ONLY),
    OUTPUT_FORMAT_CSV_CRLF_END_OF_LINE("0", Range.SWITCH),
    OUTPUT_FORMAT_TSV_CRLF_END_OF_LINE("0", Range.SWITCH),
    OUTPUT_FORMAT_DECIMAL_TRAILING_ZEROS("0", Range.SWITCH),
    OUTPUT_FORMAT_JSON_QUOTE_64BIT_INTEGERS("0", Range.SWITCH),
    OUTPUT_FORMAT_JSON_QUOTE_DECIMALS("0", Range.SWITCH),
    OUTPUT_FORMAT_JSON_QUOTE_DENORMALS("1", Range.DEFAULT_ONLY),
    OUTPUT_FORMAT_JSON_ESCAPE_FORWARD_SLASHES("1", Range.SWITCH),
    OUTPUT_FORMAT_COMPRESSION_LEVEL("1", Range.LEVEL),
    OUTPUT_FORMAT_AVRO_CODEC("", Range.AVRO_CODEC),
    OUTPUT_FORMAT_PARQUET_COMPRESSION_METHOD("snappy", Range.PARQUET_CODEC),
    OUTPUT_FORMAT_PRETTY_MAX_ROWS("1000", Range.COUNT),
    OUTPUT_FORMAT_PRETTY_ROW_NUMBERS("1", Range.SWITCH);

    private enum Range {
        SWITCH("0 or 1", "[01]"),
        COUNT("a whole number", "\\d{1,20}"),
        RATIO("a number from 0 to 1", "0?\\.\\d+|0\\.?|1(\\.0*)?|\\d(\\.\\d*)?[eE]-0*[1-9]\\d?"),
        LEVEL("1 to 9", "[1-9]"),
        CHARACTER("one ASCII character other than a double quote or a line break", "[\\p{ASCII}&&[^\"\r\n]]"),
        LINE("a text without a line break", "[^\r\n]*"),
        TIME_SYNTAX("'basic' or 'best_effort'", "basic|best_effort"),
        AVRO_CODEC("'snappy', 'zstd', 'deflate' or 'null'", "snappy|zstd|deflate|null|"),
        PARQUET_CODEC("'snappy', 'zstd', 'gzip' or 'none'", "snappy|zstd|gzip|none"),
        DEFAULT_ONLY("", "");

        private final String description;
        private final String pattern;

        Range(String description, String pattern) {
            this.description = description;
            this.pattern = pattern;
        }
    }

    private final String initial;
    private final Range range;

    Setting(String initial, Range range) {
        this.initial = initial;
        this.range = range;
    }

    String initial() {
        return initial;
    }

    /// Returns the value in its usual spelling, or refuses it.
    String check(String given) {
        boolean mayBeWord = range == Range.SWITCH || range == Range.DEFAULT_ONLY;
        String value = switch (mayBeWord ? given.toLowerCase(Locale.ROOT) : "") {
            case "true" -> "1";
            case "false" -> "0";
            default -> given;
        };
        if (range == Range.DEFAULT_ONLY && !value.equals(initial)) {
            throw new UsageException(
                    this + " = " + Messages.quote(given) + " is not supported; it can only be " + initial);
        }
        if (range != Range.DEFAULT_ONLY && !value.matches(range.pattern)) {
            throw new UsageException(this + " must be " + range.description + ", not " + Messages.quote(given));
        }
        return value;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
