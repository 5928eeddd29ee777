package dev.millrace.embulk.timestamp;

import dev.millrace.core.batch.InstantColumn;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.EpochDays;
import dev.millrace.formats.value.ZoneOffsets;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;

/// The parts found in one text, and the instant that they make. One instance is cleared for each value.
final class Parts {
    private static final int FIRST_YEAR_OF_TWO_DIGITS = 69;
    private static final int NANOS_PER_SECOND = 1_000_000_000;
    private static final long FIRST_SECOND = (long) EpochDays.of(0, 1, 1) * EpochDays.SECONDS_PER_DAY;
    private static final long END_SECOND = (EpochDays.of(9999, 12, 31) + 1L) * EpochDays.SECONDS_PER_DAY;

    private final int[] values = new int[Directive.values().length];
    private final LocalDate defaults;
    private final ZoneOffsets zone;
    private final Refusals refusals;
    private int found;
    private long epochSeconds;
    private boolean beforeEpoch;

    Parts(LocalDate defaults, ZoneId zone, Refusals refusals) {
        this.defaults = defaults;
        this.zone = new ZoneOffsets(zone);
        this.refusals = refusals;
    }

    void clear() {
        found = 0;
    }

    @SuppressWarnings("EnumOrdinal") // An EnumMap would box every value.
    void set(Directive directive, int value) {
        values[directive.ordinal()] = value;
        found |= 1 << directive.ordinal();
    }

    /// The sign is apart, since it belongs to the fraction too: `-0.5` is before the epoch.
    void setEpoch(boolean negative, long seconds) {
        set(Directive.EPOCH_SECONDS, 0);
        beforeEpoch = negative;
        epochSeconds = seconds;
    }

    @SuppressWarnings("EnumOrdinal")
    private boolean has(Directive directive) {
        return (found & 1 << directive.ordinal()) != 0;
    }

    @SuppressWarnings("EnumOrdinal")
    private int get(Directive directive, int fallback) {
        return has(directive) ? values[directive.ordinal()] : fallback;
    }

    void resolve(InstantColumn out, int row) {
        int nanos = get(Directive.FRACTION, 0);
        if (has(Directive.EPOCH_SECONDS)) {
            boolean borrows = beforeEpoch && nanos > 0;
            long seconds = (beforeEpoch ? -epochSeconds : epochSeconds) - (borrows ? 1 : 0);
            require(seconds >= FIRST_SECOND && seconds < END_SECOND);
            out.seconds()[row] = seconds;
            out.nanos()[row] = borrows ? NANOS_PER_SECOND - nanos : nanos;
        } else {
            long wall = (long) epochDay() * EpochDays.SECONDS_PER_DAY + secondOfDay(nanos);
            out.seconds()[row] = has(Directive.OFFSET) ? wall - get(Directive.OFFSET, 0) : inZone(wall);
            out.nanos()[row] = nanos;
        }
    }

    private long inZone(long wallSeconds) {
        try {
            return zone.toEpochSecond(wallSeconds);
        } catch (BadValue e) {
            throw refusals.skipped(e);
        }
    }

    private int secondOfDay(int nanos) {
        int hour = get(Directive.HOUR, 0);
        if (has(Directive.CLOCK_HOUR)) {
            hour = get(Directive.CLOCK_HOUR, 0);
            require(hour >= 1 && hour <= 12);
        }
        if (has(Directive.MERIDIEM)) {
            int afternoon = get(Directive.MERIDIEM, 0);
            require(hour <= 12 || (afternoon == 1 && hour < 24));
            hour = hour % 12 + 12 * afternoon;
        }
        int minute = get(Directive.MINUTE, 0);
        int second = get(Directive.SECOND, 0);
        // 24:00:00 is the end of the day in ISO 8601. A leap second has no instant of its own.
        require(minute < 60 && second < 60 && (hour < 24 || (hour == 24 && minute + second + nanos == 0)));
        return hour * 3600 + minute * 60 + second;
    }

    private int epochDay() {
        int year = year(Directive.YEAR, Directive.YEAR_OF_CENTURY, defaults.getYear());
        if (has(Directive.DAY_OF_YEAR)) {
            int day = existing(year, 1, 1) + get(Directive.DAY_OF_YEAR, 0) - 1;
            require(day >= existing(year, 1, 1) && day <= existing(year, 12, 31));
            require(!has(Directive.MONTH) || !has(Directive.DAY) || day == calendarDay(year));
            return day;
        }
        boolean hasWeek = has(Directive.ISO_WEEK) || has(Directive.SUNDAY_WEEK) || has(Directive.MONDAY_WEEK);
        return hasWeek && !has(Directive.DAY) ? dayOfWeekDate(year) : calendarDay(year);
    }

    private int calendarDay(int year) {
        return existing(
                year, get(Directive.MONTH, defaults.getMonthValue()), get(Directive.DAY, defaults.getDayOfMonth()));
    }

    private int year(Directive whole, Directive twoDigits, int fallback) {
        if (has(whole) || (!has(twoDigits) && !has(Directive.CENTURY))) {
            return get(whole, fallback);
        }
        int ofCentury = get(twoDigits, 0);
        require(ofCentury < 100);
        return 100 * get(Directive.CENTURY, ofCentury >= FIRST_YEAR_OF_TWO_DIGITS ? 19 : 20) + ofCentury;
    }

    private int dayOfWeekDate(int year) {
        DayOfWeek weekStart = has(Directive.SUNDAY_WEEK) ? DayOfWeek.SUNDAY : DayOfWeek.MONDAY;
        int daysIntoWeek = Math.floorMod(get(Directive.WEEKDAY, weekStart.getValue()) - weekStart.getValue(), 7);
        if (has(Directive.ISO_WEEK)) {
            int weekYear = year(Directive.ISO_WEEK_YEAR, Directive.ISO_WEEK_YEAR_OF_CENTURY, year);
            int week = get(Directive.ISO_WEEK, 0);
            LocalDate monday = LocalDate.ofEpochDay(existing(weekYear, 1, 4))
                    .with(DayOfWeek.MONDAY)
                    .plusWeeks(week - 1L);
            require(monday.get(IsoFields.WEEK_BASED_YEAR) == weekYear);
            return (int) monday.toEpochDay() + Math.floorMod(get(Directive.WEEKDAY, 1) - 1, 7);
        }
        int week = get(Directive.SUNDAY_WEEK, get(Directive.MONDAY_WEEK, 0));
        LocalDate day = LocalDate.ofEpochDay(existing(year, 1, 1))
                .with(TemporalAdjusters.firstInMonth(weekStart))
                .plusWeeks(week - 1L)
                .plusDays(daysIntoWeek);
        require(day.getYear() == year);
        return (int) day.toEpochDay();
    }

    private int existing(int year, int month, int day) {
        int epochDay = EpochDays.of(year, month, day);
        require(epochDay != EpochDays.NO_SUCH_DAY);
        return epochDay;
    }

    private void require(boolean exists) {
        if (!exists) {
            throw refusals.noSuchTime();
        }
    }
}
