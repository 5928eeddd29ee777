package dev.millrace.testkit.google.load;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Dates and times, as canonical text. Each method throws [DateTimeException] at a value that does not load.
final class Temporals {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final Pattern TIME = Pattern.compile("\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,6})?");
    private static final Pattern TIMESTAMP = Pattern.compile(
            "(\\d{4}([-/])\\d\\d\\2\\d\\d)[ T](\\d\\d:\\d\\d)(:[\\d.]+)?(?:Z| UTC| ?([+-]\\d\\d:\\d\\d))?");

    private Temporals() {}

    static String date(String text) {
        return format(parseDate(text));
    }

    static String time(String text) {
        return format(parseTime(text));
    }

    static String dateTime(String text) {
        require(text.length() > 10 && text.charAt(10) == ' ');
        return date(text.substring(0, 10)) + " " + time(text.substring(11));
    }

    /// An epoch number is refused, because BigQuery guesses its unit.
    static String timestamp(String text) {
        Matcher match = TIMESTAMP.matcher(text);
        require(match.matches());
        LocalDateTime local = parseDate(match.group(1).replace('/', '-'))
                .atTime(parseTime(match.group(3) + requireNonNullElse(match.group(4), ":00")));
        String offset = match.group(5);
        return formatUtc(
                offset == null
                        ? local
                        : local.minusSeconds(ZoneOffset.of(offset).getTotalSeconds()));
    }

    static String dateOfDays(long days) {
        return format(LocalDate.ofEpochDay(days));
    }

    static String timeOfMicros(long micros) {
        return format(LocalTime.ofNanoOfDay(Math.multiplyExact(micros, 1000)));
    }

    static String dateTimeOfMicros(long micros) {
        LocalDateTime time = ofMicros(micros);
        return format(time.toLocalDate()) + " " + format(time.toLocalTime());
    }

    static String timestampOfMicros(long micros) {
        return formatUtc(ofMicros(micros));
    }

    private static LocalDateTime ofMicros(long micros) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND),
                (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000,
                ZoneOffset.UTC);
    }

    private static LocalDate parseDate(String text) {
        require(text.length() == 10 && text.charAt(4) == '-' && text.charAt(7) == '-');
        return LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10));
    }

    private static LocalTime parseTime(String text) {
        require(TIME.matcher(text).matches());
        int nanos = text.length() == 8 ? 0 : number(text + "00000000", 9, 18);
        return LocalTime.of(number(text, 0, 2), number(text, 3, 5), number(text, 6, 8), nanos);
    }

    private static int number(String text, int from, int to) {
        require(Cells.isDigits(text, from, to));
        return Integer.parseInt(text, from, to, 10);
    }

    private static String formatUtc(LocalDateTime time) {
        return format(time.toLocalDate()) + "T" + format(time.toLocalTime()) + "Z";
    }

    private static String format(LocalDate date) {
        require(date.getYear() >= 1 && date.getYear() <= 9999);
        return date.toString();
    }

    @SuppressWarnings("JavaLocalTimeGetNano")
    private static String format(LocalTime time) {
        return padded(time.getHour(), 100) + ":" + padded(time.getMinute(), 100) + ":" + padded(time.getSecond(), 100)
                + "." + padded(time.getNano() / 1000, 1_000_000);
    }

    private static String padded(int value, int bound) {
        return Integer.toString(bound + value).substring(1);
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new DateTimeException("not a form that loads");
        }
    }
}
