package dev.millrace.google.bigquery.rows;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.type.DataType;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.TimeCasts;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.print.Respelling;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.ValueStyle;
import dev.millrace.formats.value.TimestampFormat;
import java.time.ZoneId;
import java.time.ZoneOffset;

/// Fits values to BigQuery's four types of time, which count microseconds in the years 1 to 9999.
record Times(Conversion conversion) {
    private static final int MICRO_DIGITS = 6;
    private static final int NANO_DIGITS = 9;
    private static final DataType.DateTime MICROS = new DataType.DateTime(MICRO_DIGITS, ZoneOffset.UTC);
    private static final DataType.DateTime NANOS = new DataType.DateTime(NANO_DIGITS, ZoneOffset.UTC);
    private static final String FINER = "BigQuery keeps microseconds, but a STRING column would hold it";
    private static final byte[] UTC = " UTC".getBytes(US_ASCII);

    Cast toTimestamp(Cast cast, SourceFormat format) {
        Cast instants = withinYears(instants(cast).to(MICROS, FINER));
        if (format == SourceFormat.AVRO) {
            return instants;
        }
        Respelling.Speller clock = Spellers.of(MICROS, ValueStyle.Numbers.STANDARD);
        return instants.spelled(DataType.STRING, (column, row, out) -> {
            clock.spell(column, row, out);
            out.write(UTC);
        });
    }

    /// A day, or a text without a format, names a local time already, which no zone may move or skip.
    Cast toDateTime(Cast cast) {
        Cast local;
        if (cast.type() instanceof DataType.Date) {
            local = cast;
        } else if (Cast.isText(cast.type()) && conversion.format() == null) {
            local = cast.parsed(NANOS, column -> ValueParser.ofLocalTime(NANOS, column));
        } else {
            local = wallClock(cast);
        }
        return withinYears(local.to(MICROS, FINER));
    }

    Cast toDate(Cast cast) {
        return withinYears(holdsInstants(cast) ? TimeCasts.day(wallClock(cast)) : cast.to(DataType.DATE));
    }

    Cast toTime(Cast cast) {
        Cast times = holdsInstants(cast) ? TimeCasts.timeOfDay(wallClock(cast)) : cast;
        return (Cast.isText(times.type()) ? times.to(new DataType.Time(NANO_DIGITS)) : times)
                .to(new DataType.Time(MICRO_DIGITS), FINER);
    }

    /// Spells instants as the conversion asks, and all else in the ordinary way.
    Cast toText(Cast cast) {
        if (!(cast.type() instanceof DataType.DateTime type)) {
            return cast.to(DataType.STRING);
        }
        TimestampFormat format = conversion.format();
        return format == null
                ? cast.as(new DataType.DateTime(type.precision(), zone(cast))).to(DataType.STRING)
                : cast.spelled(DataType.STRING, Spellers.of(format));
    }

    private boolean holdsInstants(Cast cast) {
        return cast.type() instanceof DataType.DateTime || (Cast.isText(cast.type()) && conversion.format() != null);
    }

    private Cast wallClock(Cast cast) {
        return TimeCasts.wallClock(instants(cast), zone(cast));
    }

    private Cast instants(Cast cast) {
        if (cast.type() instanceof DataType.DateTime) {
            return cast;
        }
        var type = new DataType.DateTime(NANO_DIGITS, zone(cast));
        return Cast.isText(cast.type())
                ? cast.parsed(type, column -> ValueParser.of(type, conversion.format(), column))
                : cast.to(type);
    }

    private ZoneId zone(Cast cast) {
        return requireNonNullElse(
                conversion.zone(), cast.type() instanceof DataType.DateTime type ? type.zone() : ZoneOffset.UTC);
    }

    private static Cast withinYears(Cast cast) {
        return cast.checked(TimeCasts.withinYears(1));
    }
}
