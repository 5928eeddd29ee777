package dev.millrace.formats.avro.read;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.StoredNumbers;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.StoredDecimals;
import java.time.ZoneOffset;

/// What the values of each Avro type stand for. A logical type that is unknown, or that does not suit the type under
/// it, is ignored, as the specification asks.
final class Meanings {
    private static final int MILLI_DIGITS = 3;
    private static final int MICRO_DIGITS = 6;
    private static final int NANO_DIGITS = 9;
    private static final int UUID_BYTES = 16;

    private Meanings() {}

    /// Makes the cast from the values as they are stored, which are longs, doubles, bytes or the JSON of a nested
    /// value,
    /// to what they mean. Throws a [Flaw] that names a type which no column can hold.
    static Cast of(AvroType type) {
        return switch (type.kind) {
            case NULL, ENUM -> Cast.from(DataType.STRING);
            case BOOLEAN -> StoredNumbers.within(0, 1, "is not a boolean").as(DataType.BOOL);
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
            case "date" -> StoredNumbers.dates();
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

    private static Cast time(int digits) {
        return StoredNumbers.times(new DataType.Time(digits));
    }

    private static Cast timestamp(int digits) {
        return StoredNumbers.instants(new DataType.DateTime(digits, ZoneOffset.UTC));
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
        var decimals = new StoredDecimals(type);
        return Cast.from(DataType.BINARY).mapped(type, (from, to, row) -> {
            var bytes = (BytesColumn) from;
            if (!decimals.read(bytes.data(), bytes.starts()[row], bytes.ends()[row], to, row)) {
                throw new BadValue("does not encode a " + type, null);
            }
        });
    }
}
