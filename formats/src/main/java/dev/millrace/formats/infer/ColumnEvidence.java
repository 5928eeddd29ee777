package dev.millrace.formats.infer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.EpochDays;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Set;

/// What the sampled values of one column allow. It gives ClickHouse's type, unless that would change one of them.
final class ColumnEvidence {
    private static final DataType.DateTime FINEST = new DataType.DateTime(9, ZoneOffset.UTC);
    private static final int DATE_LENGTH = "2000-01-01".length();

    // The ranges of ClickHouse's Date, DateTime and DateTime64(9), in seconds from the epoch.
    private static final long END_OF_DATE = (1L << Character.SIZE) * EpochDays.SECONDS_PER_DAY;
    private static final long END_OF_DATE_TIME = 1L << Integer.SIZE;
    private static final long START_OF_FINEST = LocalDate.of(1900, 1, 1).toEpochDay() * EpochDays.SECONDS_PER_DAY;
    private static final long END_OF_FINEST = Duration.ofNanos(Long.MAX_VALUE).toSeconds();

    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final InstantColumn instant = new InstantColumn();
    private final ValueParser times = ValueParser.of(FINEST, null, instant);
    private boolean negative;
    private long earliest = Long.MAX_VALUE;
    private long latest = Long.MIN_VALUE;

    ColumnEvidence() {
        instant.reset(1);
    }

    void addNested() {
        kinds.add(Kind.NESTED);
    }

    /// Takes a value that stood in quotes, and so is no number.
    void addQuoted(byte[] data, int start, int end) {
        if (!kinds.contains(Kind.TEXT)) {
            kinds.add(timeKind(data, start, end));
        }
    }

    /// Takes a value that is not empty and stood in no quotes.
    void addBare(byte[] data, int start, int end, boolean exponents) {
        if (kinds.contains(Kind.TEXT)) {
            return;
        }
        negative |= data[start] == '-';
        Kind kind = isBool(data, start, end) ? Kind.BOOL : timeKind(data, start, end);
        kinds.add(kind == Kind.TEXT ? Numerals.kind(data, start, end, exponents) : kind);
    }

    private static boolean isBool(byte[] data, int start, int end) {
        return (data[start] == 't' || data[start] == 'f')
                && Set.of("true", "false").contains(new String(data, start, end - start, ISO_8859_1));
    }

    private Kind timeKind(byte[] data, int start, int end) {
        if (end - start < DATE_LENGTH
                || (data[start + 4] != '-' && data[start + 4] != '/')
                || data[start + 7] != data[start + 4]) {
            return Kind.TEXT;
        }
        try {
            times.parse(data, start, end, 0);
        } catch (BadValue _) {
            return Kind.TEXT;
        }
        earliest = Math.min(earliest, instant.seconds()[0]);
        latest = Math.max(latest, instant.seconds()[0]);
        int point = start + "2000-01-01 00:00:00".length();
        boolean fine = instant.nanos()[0] != 0 || (point < end && data[point] == '.');
        return end - start == DATE_LENGTH ? Kind.DATE : fine ? Kind.FINE_DATE_TIME : Kind.DATE_TIME;
    }

    /// Whether there were values, and none of them was mere text. A name above such values is a header.
    boolean looksTyped() {
        return !kinds.isEmpty() && !kinds.contains(Kind.TEXT);
    }

    boolean isEmpty() {
        return kinds.isEmpty();
    }

    Field field(String name) {
        DataType type = type();
        // A type without a zone is spelled so in SQL, and follows the session's.
        Field.Declared declared = type instanceof DataType.DateTime time
                ? new Field.Declared(time.precision() == 0 ? "Nullable(DateTime)" : "Nullable(DateTime64(9))", false)
                : null;
        return new Field(name, type, true, declared);
    }

    private DataType type() {
        if (kinds.contains(Kind.NESTED)) {
            return DataType.JSON;
        }
        if (only(Kind.SMALL_INTEGER, Kind.INT64)) {
            return DataType.INT64;
        }
        if (only(Kind.SMALL_INTEGER, Kind.INT64, Kind.UINT64) && !negative) {
            return new DataType.Int(Long.SIZE, false);
        }
        if (only(Kind.SMALL_INTEGER, Kind.FLOAT)) {
            return DataType.FLOAT64;
        }
        if (only(Kind.DATE, Kind.DATE_TIME, Kind.FINE_DATE_TIME)) {
            return timeType();
        }
        return only(Kind.BOOL) ? DataType.BOOL : DataType.STRING;
    }

    private DataType timeType() {
        if (only(Kind.DATE) && earliest >= 0 && latest < END_OF_DATE) {
            return DataType.DATE;
        }
        if (only(Kind.DATE, Kind.DATE_TIME) && earliest >= 0 && latest < END_OF_DATE_TIME) {
            return new DataType.DateTime(0, ZoneOffset.UTC);
        }
        return earliest >= START_OF_FINEST && latest < END_OF_FINEST ? FINEST : DataType.STRING;
    }

    private boolean only(Kind... allowed) {
        return !kinds.isEmpty() && Set.of(allowed).containsAll(kinds);
    }
}
