package dev.millrace.embulk.timestamp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.batch.InstantColumn;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.TimestampFormat;
import dev.millrace.formats.value.ZoneOffsets;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/// A Java pattern with rare letters or optional parts, which is left to `java.time`.
record JavaTimeFormat(String spelling, JavaPattern pattern, ZoneId zone, LocalDate date) implements TimestampFormat {
    /// Letters that place a day within a year, and mean nothing unless the whole date resolves.
    private static final String OTHER_DATE_LETTERS = "YwWDFQq";

    @Override
    public Printer newPrinter() {
        DateTimeFormatter formatter = pattern.builder().toFormatter(Locale.US).withZone(zone);
        return (seconds, nanos, out) -> out.write(
                formatter.format(Instant.ofEpochSecond(seconds, nanos)).getBytes(UTF_8));
    }

    @Override
    public Parser newParser() {
        DateTimeFormatterBuilder builder = pattern.builder();
        if (pattern.has('y')) {
            builder.parseDefaulting(ChronoField.ERA, 1); // Strict parsing takes no year without its era.
        }
        return new JavaTimeParser(builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT), this);
    }

    private static final class JavaTimeParser implements Parser {
        private final DateTimeFormatter formatter;
        private final JavaTimeFormat format;
        private final Refusals refusals;
        private final boolean needsWholeDate;
        private final Map<ZoneId, ZoneOffsets> zones = new HashMap<>();

        JavaTimeParser(DateTimeFormatter formatter, JavaTimeFormat format) {
            this.formatter = formatter;
            this.format = format;
            this.refusals = new Refusals(format.spelling);
            this.needsWholeDate = OTHER_DATE_LETTERS.chars().anyMatch(letter -> format.pattern.has((char) letter));
        }

        @Override
        public void parse(byte[] data, int start, int end, InstantColumn out, int row) {
            String text = new String(data, start, end - start, UTF_8);
            try {
                var position = new ParsePosition(0);
                TemporalAccessor parsed = formatter.parse(text, position);
                if (position.getIndex() < text.length()) {
                    throw refusals.trailingText();
                }
                LocalDateTime wall = date(parsed).atTime(time(parsed));
                if (wall.getYear() < 0 || wall.getYear() > 9999) {
                    throw refusals.noSuchTime();
                }
                out.seconds()[row] = toEpochSecond(wall.toEpochSecond(ZoneOffset.UTC), parsed);
                out.nanos()[row] = wall.get(ChronoField.NANO_OF_SECOND);
            } catch (DateTimeException _) {
                boolean matches = formatter.parseUnresolved(text, new ParsePosition(0)) != null;
                throw matches ? refusals.noSuchTime() : refusals.mismatch();
            }
        }

        private LocalDate date(TemporalAccessor parsed) {
            LocalDate whole = parsed.query(TemporalQueries.localDate());
            if (whole != null) {
                return whole;
            }
            if (needsWholeDate) {
                throw refusals.incomplete();
            }
            return LocalDate.of(
                    orDefault(parsed, ChronoField.YEAR),
                    orDefault(parsed, ChronoField.MONTH_OF_YEAR),
                    orDefault(parsed, ChronoField.DAY_OF_MONTH));
        }

        private int orDefault(TemporalAccessor parsed, ChronoField field) {
            return parsed.isSupported(field) ? parsed.get(field) : format.date.get(field);
        }

        private LocalTime time(TemporalAccessor parsed) {
            LocalTime whole = parsed.query(TemporalQueries.localTime());
            if (whole != null) {
                return whole;
            }
            if (Stream.of(ChronoField.values()).anyMatch(field -> field.isTimeBased() && parsed.isSupported(field))) {
                if (!parsed.isSupported(ChronoField.HOUR_OF_DAY)) {
                    throw refusals.incomplete();
                }
                return LocalTime.of(
                        parsed.get(ChronoField.HOUR_OF_DAY),
                        orZero(parsed, ChronoField.MINUTE_OF_HOUR),
                        orZero(parsed, ChronoField.SECOND_OF_MINUTE),
                        orZero(parsed, ChronoField.NANO_OF_SECOND));
            }
            return LocalTime.MIDNIGHT;
        }

        private static int orZero(TemporalAccessor parsed, ChronoField field) {
            return parsed.isSupported(field) ? parsed.get(field) : 0;
        }

        private long toEpochSecond(long wallSeconds, TemporalAccessor parsed) {
            if (parsed.isSupported(ChronoField.OFFSET_SECONDS)) {
                return wallSeconds - parsed.get(ChronoField.OFFSET_SECONDS);
            }
            ZoneId named = requireNonNullElse(parsed.query(TemporalQueries.zoneId()), format.zone);
            try {
                return zones.computeIfAbsent(named, ZoneOffsets::new).toEpochSecond(wallSeconds);
            } catch (BadValue e) {
                throw refusals.skipped(e);
            }
        }
    }
}
