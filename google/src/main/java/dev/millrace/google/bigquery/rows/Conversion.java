package dev.millrace.google.bigquery.rows;

import dev.millrace.formats.value.TimestampFormat;
import java.io.Serializable;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/// How values cross between text and time on their way to a column of another type.
///
/// @param format parses a string into a time, or prints an instant as a string; null for the standard spelling
/// @param zone in which an instant becomes a DATE, DATETIME or TIME; null for the zone of its own type
/// @param strict whether a value that cannot be converted fails the job; otherwise it becomes null, and is counted
/// @param lenientText whether text for a TIMESTAMP or DATETIME column, if it has no format, is BigQuery's to parse
public record Conversion(
        @Nullable TimestampFormat format, @Nullable ZoneId zone, boolean strict, boolean lenientText)
        implements Serializable {
    public static final Conversion STANDARD = new Conversion(null, null, true, false);
}
