package dev.millrace.formats.avro.read;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.TimeCasts;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.EpochDays;
import dev.millrace.formats.value.PowersOfTen;
import java.math.BigInteger;
import java.time.ZoneOffset;

/// What the values of each Avro type stand for. A logical type that is unknown, or that does not suit the type under
/// it, is ignored, as the specification asks.
final class Meanings {
    private static final int MILLI_DIGITS = 3;
    private static final int MICRO_DIGITS = 6;
    private static final int NANO_DIGITS = 9;
    private static final int UUID_BYTES = 16;
    private static final long FIRST_DAY = EpochDays.of(0, 1, 1);
    private static final long LAST_DAY = EpochDays.of(9999, 12, 31);

    private Meanings() {}

    /// Makes the cast from the values as they are stored, which are longs, doubles, bytes or the JSON of a nested
    /// value,
    /// to what they mean. Throws a [Flaw] that names a type which no column can hold.
    static Cast of(AvroType type) {
        return switch (type.kind) {
            case NULL, ENUM -> Cast.from(DataType.STRING);
            case BOOLEAN -> within(0, 1, "is not a boolean").as(DataType.BOOL);
            case INT -> ofInt(type.logicalType());
            case LONG -> ofLong(type.logicalType());
            case FLOAT -> Cast.from(new DataType.Floating(Float.SIZE));
            case DOUBLE -> Cast.from(DataType.FLOAT64);
            case STRING -> ofString(type);
            case BYTES, FIXED -> ofBytes(type);
            case UNION, RECORD, ARRAY, MAP -> Cast.from(DataType.JSON);
        };
    }

    /// Whether the values are times without a zone, which [#of] gives as if they were in UTC.
    static boolean isWallClock(AvroType type) {
        return type.logicalType().startsWith("local-timestamp-") && of(type).type() instanceof DataType.DateTime;
    }

    private static Flaw unsupported(String feature) {
        return new Flaw(feature + " is not supported; select or declare only the other columns");
    }

    private static Cast ofInt(String logicalType) {
        return switch (logicalType) {
            case "date" ->
                within(FIRST_DAY, LAST_DAY, "days from 1970 lie outside the years 0 to 9999")
                        .as(DataType.DATE);
            case "time-millis" -> time(MILLI_DIGITS);
            default -> Cast.from(DataType.INT64).to(new DataType.Int(Integer.SIZE, true));
        };
    }

    private static Cast ofLong(String logicalType) {
        return switch (logicalType) {
            case "time-micros" -> time(MICRO_DIGITS);
            case "timestamp-millis", "local-timestamp-millis" -> timestamp(MILLI_DIGITS);
            case "timestamp-micros", "local-timestamp-micros" -> timestamp(MICRO_DIGITS);
            case "timestamp-nanos", "local-timestamp-nanos" -> timestamp(NANO_DIGITS);
            default -> Cast.from(DataType.INT64);
        };
    }

    private static Cast ofString(AvroType type) {
        Cast text = Cast.from(DataType.BINARY).to(DataType.STRING);
        if (type.logicalType().equals("uuid")) {
            return text.to(DataType.UUID);
        }
        return "JSON".equals(type.attributes.get("sqlType")) ? text.to(DataType.JSON) : text;
    }

    private static Cast ofBytes(AvroType type) {
        Cast bytes = Cast.from(DataType.BINARY);
        return switch (type.logicalType()) {
            case "decimal" -> decimal(type.number("precision", 0), type.number("scale", 0));
            case "uuid" -> type.size == UUID_BYTES ? bytes.mapped(DataType.UUID, Meanings::uuid) : bytes;
            case "duration", "big-decimal" -> throw unsupported("an Avro " + type.logicalType());
            default -> bytes;
        };
    }

    private static Cast within(long min, long max, String problem) {
        return Cast.from(DataType.INT64).checked((column, row) -> {
            long value = ((LongColumn) column).values()[row];
            if (value < min || value > max) {
                throw new BadValue(problem, null);
            }
        });
    }

    private static Cast time(int digits) {
        long nanosPerUnit = PowersOfTen.of(NANO_DIGITS - digits);
        return within(0, EpochDays.SECONDS_PER_DAY * PowersOfTen.of(digits) - 1, "is not a time of day")
                .mapped(
                        new DataType.Time(digits),
                        (from, to, row) ->
                                ((LongColumn) to).values()[row] = ((LongColumn) from).values()[row] * nanosPerUnit);
    }

    private static Cast timestamp(int digits) {
        long unitsPerSecond = PowersOfTen.of(digits);
        long nanosPerUnit = PowersOfTen.of(NANO_DIGITS - digits);
        return Cast.from(DataType.INT64)
                .mapped(new DataType.DateTime(digits, ZoneOffset.UTC), (from, to, row) -> {
                    long units = ((LongColumn) from).values()[row];
                    ((InstantColumn) to).seconds()[row] = Math.floorDiv(units, unitsPerSecond);
                    ((InstantColumn) to).nanos()[row] = (int) (Math.floorMod(units, unitsPerSecond) * nanosPerUnit);
                })
                .checked(TimeCasts.withinYears(0));
    }

    private static void uuid(Column from, Column to, int row) {
        var bytes = (BytesColumn) from;
        int start = bytes.starts()[row];
        ((Int128Column) to).highs()[row] = Long.reverseBytes(Words.getLong(bytes.data(), start));
        ((Int128Column) to).lows()[row] = Long.reverseBytes(Words.getLong(bytes.data(), start + Long.BYTES));
    }

    private static Cast decimal(int precision, int scale) {
        if (precision < 1 || precision > DataType.Decimal.MAX_PRECISION || scale < 0 || scale > precision) {
            throw unsupported("an Avro decimal of precision " + precision + " and scale " + scale);
        }
        var type = new DataType.Decimal(precision, scale);
        BigInteger limit = BigInteger.TEN.pow(precision);
        long shortLimit = type.fitsLong() ? limit.longValue() : Long.MAX_VALUE;
        return Cast.from(DataType.BINARY).mapped(type, (from, to, row) -> {
            var bytes = (BytesColumn) from;
            int start = bytes.starts()[row];
            int length = bytes.ends()[row] - start;
            if (length > 0 && length <= Long.BYTES) {
                long value = Long.reverseBytes(Words.getLong(bytes.data(), start)) >> (Long.SIZE - Byte.SIZE * length);
                if (value > -shortLimit && value < shortLimit) {
                    store(value >> (Long.SIZE - 1), value, to, row);
                    return;
                }
            }
            BigInteger value = length == 0 ? limit : new BigInteger(bytes.data(), start, length);
            if (value.abs().compareTo(limit) >= 0) {
                throw new BadValue("does not encode a " + type, null);
            }
            store(value.shiftRight(Long.SIZE).longValue(), value.longValue(), to, row);
        });
    }

    private static void store(long high, long low, Column decimals, int row) {
        if (decimals instanceof Int128Column wide) {
            wide.highs()[row] = high;
            wide.lows()[row] = low;
        } else {
            ((LongColumn) decimals).values()[row] = low;
        }
    }
}
