package dev.millrace.formats.infer;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.value.EpochDays;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;

/// Chooses the type that ClickHouse would infer, unless that would change a value.
final class ClickHouseTypes {
    // The ranges of ClickHouse's Date, DateTime and DateTime64(9), in seconds from the epoch.
    private static final long END_OF_DATE = (1L << Character.SIZE) * EpochDays.SECONDS_PER_DAY;
    private static final long END_OF_DATE_TIME = 1L << Integer.SIZE;
    private static final long START_OF_FINEST = LocalDate.of(1900, 1, 1).toEpochDay() * EpochDays.SECONDS_PER_DAY;
    private static final long END_OF_FINEST = Duration.ofNanos(Long.MAX_VALUE).toSeconds();

    private ClickHouseTypes() {}

    static Field field(String name, ColumnEvidence seen) {
        DataType type = type(seen);
        // A type without a zone is spelled so in SQL, and follows the session's.
        Field.Declared declared = type instanceof DataType.DateTime time
                ? new Field.Declared(time.precision() == 0 ? "Nullable(DateTime)" : "Nullable(DateTime64(9))", false)
                : null;
        return new Field(name, type, true, declared);
    }

    private static DataType type(ColumnEvidence seen) {
        if (seen.has(Kind.NESTED)) {
            return DataType.JSON;
        }
        if (seen.has(Kind.FLOAT) && seen.only(Kind.SMALL_INTEGER, Kind.FLOAT, Kind.EXPONENT)) {
            return DataType.FLOAT64;
        }
        if (seen.only(Kind.DATE, Kind.DATE_TIME, Kind.FINE_DATE_TIME)) {
            return timeType(seen);
        }
        return seen.only(Kind.BOOL) ? DataType.BOOL : requireNonNullElse(seen.integerType(0), DataType.STRING);
    }

    private static DataType timeType(ColumnEvidence seen) {
        if (seen.only(Kind.DATE) && seen.earliest >= 0 && seen.latest < END_OF_DATE) {
            return DataType.DATE;
        }
        if (seen.only(Kind.DATE, Kind.DATE_TIME) && seen.earliest >= 0 && seen.latest < END_OF_DATE_TIME) {
            return new DataType.DateTime(0, ZoneOffset.UTC);
        }
        return fitsNanoseconds(seen) ? ColumnEvidence.FINEST : DataType.STRING;
    }

    /// Whether the instants can be counted in nanoseconds, as every format and warehouse that has those does.
    static boolean fitsNanoseconds(ColumnEvidence seen) {
        return seen.earliest >= START_OF_FINEST && seen.latest < END_OF_FINEST;
    }
}
