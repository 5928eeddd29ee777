package dev.millrace.embulk.timestamp;

/// A part of a timestamp that a pattern can name.
enum Directive {
    YEAR(4),
    CENTURY(2),
    YEAR_OF_CENTURY(2),
    MONTH(2),
    DAY(2),
    DAY_OF_YEAR(3),
    HOUR(2),
    /// 1 to 12.
    CLOCK_HOUR(2),
    MINUTE(2),
    SECOND(2),
    FRACTION(9),
    EPOCH_SECONDS(1),
    EPOCH_MILLIS(1),
    /// Monday is 1 and Sunday 7.
    ISO_WEEKDAY(1),
    /// Sunday is 0.
    WEEKDAY(1),
    ISO_WEEK_YEAR(4),
    ISO_WEEK_YEAR_OF_CENTURY(2),
    ISO_WEEK(2),
    /// Week 1 starts on the year's first Sunday.
    SUNDAY_WEEK(2),
    /// Week 1 starts on the year's first Monday.
    MONDAY_WEEK(2),
    MONTH_NAME(0),
    SHORT_MONTH_NAME(0),
    WEEKDAY_NAME(0),
    SHORT_WEEKDAY_NAME(0),
    MERIDIEM(0),
    OFFSET(0),
    /// An offset that is `Z` when it is zero.
    OFFSET_OR_Z(0),
    ZONE_NAME(0);

    private final int digits;

    Directive(int digits) {
        this.digits = digits;
    }

    /// The usual number of digits; zero for a part that is not a plain number.
    int digits() {
        return digits;
    }

    boolean isNumeric() {
        return digits > 0;
    }
}
