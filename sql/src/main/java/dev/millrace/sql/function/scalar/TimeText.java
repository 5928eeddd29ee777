package dev.millrace.sql.function.scalar;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.formats.value.BadValue;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Row;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Brings the spellings of dates and times that ClickHouse takes into the one that a cast reads.
final class TimeText {
    private static final Pattern EPOCH = Pattern.compile("(\\d{5,10})(\\.\\d+)?");
    private static final Pattern SURE_EPOCH = Pattern.compile("(\\d{9,10})(\\.\\d+)?");
    private static final Pattern MILLIS = Pattern.compile("(\\d{10})(\\d{3})");
    private static final Pattern OTHER_EPOCH = Pattern.compile("(-\\d+|\\d{11,})(\\.\\d*)?|\\d+\\.\\d*");
    private static final Pattern DAY = Pattern.compile(
            "(\\d{4})(?:\\D(\\d\\d?)\\D(\\d\\d?)|(\\d\\d)(\\d\\d))(?:[ T]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d*)?)?");
    private static final Pattern MOMENT =
            Pattern.compile("(\\d{4})\\D(\\d\\d)\\D(\\d\\d)(?:[ T](\\d\\d)\\D(\\d\\d)\\D(\\d\\d)(\\.\\d*)?)?");
    private static final Pattern COMPACT = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)[T ]?(\\d\\d)(\\d\\d)(\\d\\d)");
    private static final Pattern YEAR_FIRST =
            Pattern.compile("(?:\\d{8}|\\d{4}([-/.])\\d\\d?\\1\\d\\d?)(?:[ T]\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(?: "
                    + "?(?:Z|UTC|[+-]\\d\\d(?::?\\d\\d)?))?)?");
    private static final Pattern NAMED_MONTH = Pattern.compile(
            "(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun), )?(\\d\\d?) ([A-Z][a-z]{2}) (\\d{4})( \\d\\d:\\d\\d:\\d\\d(?: "
                    + "(?:GMT|UTC|[+-]\\d{4}))?)?");
    private static final Pattern FRACTION = Pattern.compile("(?<=:\\d\\d)\\.\\d*");
    private static final Pattern ANY_PART = Pattern.compile("(?i)\\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec");
    private static final List<String> MONTHS =
            List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");
    private static final int DAY_LENGTH = "2024-01-31".length();
    private static final int MOMENT_LENGTH = "2024-01-31 10:20:30".length();

    private TimeText() {}

    /// The first argument as a Date or DateTime, without the detail that the type lacks.
    static Value read(Call call, SqlType type) {
        return Kind.DATE.has(type)
                ? call.cast(Texts.mapped(call, call.argument(0), text -> requireNonNullElse(day(text), text)), type)
                : bestEffort(call, type);
    }

    /// Takes only what ClickHouse's basic parser takes: no offset, and a fraction only for a DateTime64.
    static Value readOrNull(Call call, SqlType type) {
        boolean date = Kind.DATE.has(type);
        boolean fine = Types.isDateTime64(type);
        int scale = Types.scale(type);
        return call.castOrNull(
                call.java(
                        SqlType.STRING,
                        row -> date ? day(row.text(0)) : moment(row.text(0), fine, scale),
                        call.argument(0)),
                type);
    }

    static Value bestEffort(Call call, SqlType type) {
        int scale = Types.scale(type);
        return call.cast(
                Texts.mapped(call, call.argument(0, Kind.STRING), text -> requireUnambiguous(text, scale)), type);
    }

    private static String requireUnambiguous(String text, int scale) {
        String known = unambiguous(text, scale);
        if (known == null) {
            throw new BadValue("is not a time that can be read in one way only", "write it as 2024-01-31 10:20:30");
        }
        return known;
    }

    /// NULL is for text that is surely no time. Where ClickHouse might guess one, the query fails.
    static Value bestEffortOrNull(Call call, SqlType type) {
        int scale = Types.scale(type);
        Row.Formula formula =
                row -> ANY_PART.matcher(row.text(0)).find() ? requireUnambiguous(row.text(0), scale) : null;
        return call.castOrNull(call.java(SqlType.STRING, formula, call.argument(0, Kind.STRING)), type);
    }

    private static boolean isUsual(String text, int length) {
        return text.length() == length
                && text.charAt(4) == '-'
                && text.charAt(7) == '-'
                && (length == DAY_LENGTH || (text.charAt(13) == ':' && text.charAt(16) == ':'));
    }

    private static @Nullable String day(String text) {
        if (isUsual(text, DAY_LENGTH)) {
            return text;
        }
        Matcher day = DAY.matcher(text);
        if (!day.matches()) {
            return null;
        }
        int month = day.group(2) == null ? 4 : 2;
        return day.group(1) + "-" + day.group(month) + "-" + day.group(month + 1);
    }

    private static @Nullable String moment(String text, boolean fine, int scale) {
        if (isUsual(text, MOMENT_LENGTH)) {
            return text;
        }
        Matcher epoch = EPOCH.matcher(fine ? inSeconds(text) : text);
        if (epoch.matches()) {
            return epoch.group(2) != null && !fine ? null : fromEpoch(epoch, scale);
        }
        if (fine && OTHER_EPOCH.matcher(text).matches()) {
            throw new BadValue("could be Unix time in more than one unit", "convert it to a number of seconds first");
        }
        Matcher moment = MOMENT.matcher(text);
        if (!moment.matches() || (moment.group(7) != null && !fine)) {
            return null;
        }
        return cut(moment.replaceFirst(moment.group(4) == null ? "$1-$2-$3" : "$1-$2-$3 $4:$5:$6$7"), scale);
    }

    private static @Nullable String unambiguous(String written, int scale) {
        String text = written.strip();
        if (isUsual(text, MOMENT_LENGTH) || YEAR_FIRST.matcher(text).matches()) {
            return cut(text, scale);
        }
        Matcher epoch = SURE_EPOCH.matcher(inSeconds(text));
        if (epoch.matches()) {
            return fromEpoch(epoch, scale);
        }
        Matcher compact = COMPACT.matcher(text);
        if (compact.matches()) {
            return compact.replaceFirst("$1-$2-$3 $4:$5:$6");
        }
        Matcher named = NAMED_MONTH.matcher(text);
        if (named.matches() && MONTHS.contains(named.group(2))) {
            return named.replaceFirst("$3-" + (MONTHS.indexOf(named.group(2)) + 1) + "-$1$4")
                    .replace("GMT", "UTC");
        }
        return null;
    }

    private static String inSeconds(String text) {
        Matcher millis = MILLIS.matcher(text);
        return millis.matches() ? millis.group(1) + "." + millis.group(2) : text;
    }

    private static String fromEpoch(Matcher epoch, int scale) {
        String whole = Instant.ofEpochSecond(Long.parseLong(epoch.group(1))).toString();
        return cut(whole.replace("Z", requireNonNullElse(epoch.group(2), "") + "Z"), scale);
    }

    private static String cut(String text, int scale) {
        if (text.indexOf('.') < 0) {
            return text;
        }
        return FRACTION.matcher(text).replaceFirst(found -> {
            int digits = Math.min(scale, found.group().length() - 1);
            return digits == 0 ? "" : found.group().substring(0, digits + 1);
        });
    }
}
