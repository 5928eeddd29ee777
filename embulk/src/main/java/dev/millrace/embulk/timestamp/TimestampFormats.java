package dev.millrace.embulk.timestamp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.UsageException;
import dev.millrace.formats.value.TimestampFormat;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;

/// Compiles patterns. A malformed one is a `UsageException`.
public final class TimestampFormats {
    /// Embulk's default for reading. It prints nine digits of the second.
    public static final String NANOS_PATTERN = "%Y-%m-%d %H:%M:%S.%N %z";

    private static final String MICROS_PATTERN = "%Y-%m-%d %H:%M:%S.%6N %z";
    private static final String RUBY_PREFIX = "ruby:";
    private static final String JAVA_PREFIX = "java:";

    private TimestampFormats() {}

    /// Compiles what Embulk takes as `format`: Ruby's notation, or after `java:` that of `DateTimeFormatter`.
    ///
    /// @param zone for printing, and for reading text that gives no zone
    /// @param date supplies the year, month or day that a text lacks
    public static TimestampFormat of(String pattern, ZoneId zone, LocalDate date) {
        if (pattern.startsWith(JAVA_PREFIX)) {
            return ofJava(pattern, new JavaPattern(pattern.substring(JAVA_PREFIX.length()), false), zone, date);
        }
        String ruby = pattern.startsWith(RUBY_PREFIX) ? pattern.substring(RUBY_PREFIX.length()) : pattern;
        List<Token> tokens = RubyPattern.tokens(ruby);
        if (Token.flatten(tokens).stream().noneMatch(Token.Part.class::isInstance)) {
            throw new UsageException("the format has no directive such as %Y; a Java pattern needs the prefix java:");
        }
        return new TokenFormat(pattern, tokens, zone, date);
    }

    /// Spells one time by a Ruby pattern.
    public static String strftime(String pattern, ZonedDateTime time) {
        var text = new ByteOutput();
        of(pattern, time.getZone(), LocalDate.EPOCH).newPrinter().print(time.toEpochSecond(), time.getNano(), text);
        return new String(text.toByteArray(), UTF_8);
    }

    /// What applies when the user has set no format: Embulk's six digits of the second, or nine where six would cut.
    public static TimestampFormat byDefault(ZoneId zone, LocalDate date) {
        return widening(MICROS_PATTERN, zone, date);
    }

    /// A Ruby pattern whose `%6N` prints nine digits where six would cut.
    public static TimestampFormat widening(String pattern, ZoneId zone, LocalDate date) {
        return new WideningFormat(of(pattern, zone, date), of(pattern.replace("%6N", "%N"), zone, date));
    }

    /// Compiles the notation of `SimpleDateFormat`, with English names.
    public static TimestampFormat ofSimpleDateFormat(String pattern, ZoneId zone) {
        return ofJava(pattern, new JavaPattern(pattern, true), zone, LocalDate.EPOCH);
    }

    private static TimestampFormat ofJava(String spelling, JavaPattern pattern, ZoneId zone, LocalDate date) {
        try {
            var _ = pattern.builder();
        } catch (IllegalArgumentException e) {
            throw new UsageException("not a Java date pattern: " + e.getMessage(), e);
        }
        return pattern.tokens()
                .<TimestampFormat>map(tokens -> new TokenFormat(spelling, tokens, zone, date))
                .orElseGet(() -> new JavaTimeFormat(spelling, pattern, zone, date));
    }
}
