package dev.millrace.sql.function.scalar;

import dev.millrace.sql.function.Call;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The units in which times are added, cut and compared.
enum Unit {
    NANOSECOND(0, 9, "ns"),
    MICROSECOND(0, 6, "us", "u"),
    MILLISECOND(0, 3, "ms"),
    SECOND(1, 0, "ss", "s"),
    MINUTE(60, 0, "mi", "n"),
    HOUR(3600, 0, "hh", "h"),
    DAY(1, 0, "dd", "d"),
    WEEK(7, 0, "wk", "ww"),
    MONTH(1, 0, "mm", "m"),
    QUARTER(3, 0, "qq", "q"),
    YEAR(12, 0, "yyyy", "yy");

    private final int length;
    private final int scale;
    private final String abbreviations;

    Unit(int length, int scale, String... abbreviations) {
        this.length = length;
        this.scale = scale;
        this.abbreviations = " " + String.join(" ", abbreviations) + " ";
    }

    /// The unit that an argument names, in the singular, the plural or short.
    static Unit of(Call call, int index) {
        Unit unit = named(call.constantString(index));
        if (unit == null) {
            throw call.wrongArgument(index, "a unit from 'nanosecond' to 'year'");
        }
        return unit;
    }

    static @Nullable Unit named(String name) {
        return Stream.of(values())
                .filter(unit -> unit.name().equalsIgnoreCase(name)
                        || (unit.name() + "S").equalsIgnoreCase(name)
                        || unit.abbreviations.contains(" " + name.toLowerCase(Locale.ROOT) + " "))
                .findFirst()
                .orElse(null);
    }

    /// As in the names of functions: `Day`.
    String title() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }

    /// In seconds up to the hour, in days up to the week, and then in months.
    int length() {
        return length;
    }

    /// The digits after the second that the unit needs.
    int scale() {
        return scale;
    }

    boolean isBelow(Unit other) {
        return compareTo(other) < 0;
    }

    /// Of a unit below the day.
    long nanos() {
        return scale == 0 ? length * 1_000_000_000L : Math.powExact(10L, 9 - scale);
    }
}
