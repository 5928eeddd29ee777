package dev.millrace.sql.type;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.type.DataType;
import dev.millrace.formats.cast.NumberCasts;
import java.math.BigInteger;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Makes and takes apart types. Whatever takes one apart looks through `Nullable` and `LowCardinality`.
public final class Types {
    public static final SqlType NOTHING = new SqlType.Nothing();
    public static final SqlType NULL = new SqlType.Optional(NOTHING);
    public static final SqlType UINT16 = integer(16, false);
    public static final SqlType UINT32 = integer(32, false);
    public static final SqlType INT8 = integer(8, true);
    public static final SqlType INT16 = integer(16, true);
    public static final SqlType INT32 = integer(32, true);
    public static final SqlType FLOAT32 = SqlType.of(new DataType.Floating(32));
    public static final SqlType DATE = SqlType.of(DataType.DATE);
    public static final SqlType DATE32 = new SqlType.Scalar(DataType.DATE, "Date32");
    public static final SqlType DATE_TIME = dateTime(null);

    private Types() {}

    public static SqlType integer(int bits, boolean signed) {
        return SqlType.of(new DataType.Int(bits, signed));
    }

    public static SqlType decimal(int precision, int scale) {
        return SqlType.of(new DataType.Decimal(precision, scale));
    }

    /// @param zone null for a type that names none
    public static SqlType dateTime(@Nullable ZoneId zone) {
        return zone == null
                ? new SqlType.Scalar(new DataType.DateTime(0, ZoneOffset.UTC), "DateTime")
                : SqlType.of(new DataType.DateTime(0, zone));
    }

    /// @param zone null for a type that names none
    public static SqlType dateTime64(int precision, @Nullable ZoneId zone) {
        String named = zone == null ? "" : ", '" + (zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId()) + "'";
        return new SqlType.Scalar(
                new DataType.DateTime(precision, requireNonNullElse(zone, ZoneOffset.UTC)),
                "DateTime64(" + precision + named + ")");
    }

    /// A count of units, held as an Int64.
    ///
    /// @param unit such as `Day`
    public static SqlType interval(String unit) {
        return new SqlType.Scalar(DataType.INT64, "Interval" + unit);
    }

    public static String unitOf(SqlType interval) {
        return interval.bare().toString().substring("Interval".length());
    }

    public static boolean isDateTime64(SqlType type) {
        return type.bare().toString().startsWith("DateTime64");
    }

    /// The zone that a DateTime names, or null.
    public static @Nullable ZoneId namedZone(SqlType type) {
        return type.bare() instanceof SqlType.Scalar(DataType.DateTime time, String name) && name.contains("'")
                ? time.zone()
                : null;
    }

    /// Arrays and tuples are never Nullable, and stay as they are.
    public static SqlType nullable(SqlType type) {
        return type.isComposite() ? type : new SqlType.Optional(type.bare());
    }

    public static SqlType nullableIf(boolean nullable, SqlType type) {
        return nullable ? nullable(type) : type;
    }

    /// Without `LowCardinality`.
    public static SqlType plain(SqlType type) {
        return nullableIf(type.isNullable(), type.bare());
    }

    /// How a batch holds a scalar type.
    public static DataType data(SqlType type) {
        return type.field("").type();
    }

    /// The width and sign of an integer type. Bool is a UInt8.
    public static DataType.Int range(SqlType integer) {
        return data(integer) instanceof DataType.Int range ? range : new DataType.Int(8, false);
    }

    /// The digits after the point of a Decimal or a DateTime; otherwise 0.
    public static int scale(SqlType type) {
        return switch (data(type)) {
            case DataType.Decimal decimal -> decimal.scale();
            case DataType.DateTime time -> time.precision();
            default -> 0;
        };
    }

    /// The digits of the Decimal32, Decimal64 or Decimal128 that holds so many.
    public static int fullPrecision(int digits) {
        return digits <= 9
                ? 9
                : digits <= DataType.Decimal.MAX_LONG_PRECISION
                        ? DataType.Decimal.MAX_LONG_PRECISION
                        : DataType.Decimal.MAX_PRECISION;
    }

    /// The most digits of an integer or a Decimal.
    public static int digits(SqlType exact) {
        return data(exact) instanceof DataType.Decimal decimal
                ? decimal.precision()
                : NumberCasts.decimalFor(range(exact)).precision();
    }

    public static boolean holds(DataType.Int range, BigInteger value) {
        return range.signed()
                ? value.bitLength() < range.bits()
                : value.signum() >= 0 && value.bitLength() <= range.bits();
    }

    public static SqlType item(SqlType array) {
        return ((SqlType.Array) array.bare()).item();
    }

    public static List<SqlType> items(SqlType tuple) {
        return ((SqlType.Tuple) tuple.bare()).items();
    }

    public static Map<String, Integer> members(SqlType enumeration) {
        return ((DataType.Enumeration) data(enumeration)).members();
    }

    /// The integer type of an Enum's numbers.
    public static SqlType numbersOf(SqlType enumeration) {
        return enumeration.bare().toString().startsWith("Enum8") ? INT8 : INT16;
    }
}
