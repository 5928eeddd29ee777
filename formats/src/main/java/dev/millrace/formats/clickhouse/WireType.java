package dev.millrace.formats.clickhouse;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.ClickHouseTypeNames;
import dev.millrace.formats.value.EpochDays;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// One of ClickHouse's types, with the way in which its values lie in Native and RowBinary.
///
/// @param name as ClickHouse spells it
/// @param values the type that holds the same values in a batch
/// @param width the bytes of one value; zero for a String
/// @param dictionary whether it is `LowCardinality`
/// @param range of the stored numbers, where the layout is [Layout#INTEGER]
public record WireType(
        String name, DataType values, Layout layout, int width, boolean nullable, boolean dictionary, Range range)
        implements Serializable {
    /// How one value is stored. All numbers are little-endian.
    public enum Layout {
        INTEGER,
        FLOAT,
        /// The low half, then the high.
        WIDE_DECIMAL,
        /// The high half, then the low.
        UUID,
        /// A varint length, then the bytes.
        STRING,
        /// Padded with zero bytes.
        FIXED_STRING,
        /// That of a [ForeignType], whose values cannot be read.
        FOREIGN
    }

    /// Both ends are included.
    public record Range(long min, long max) implements Serializable {
        static final Range SIGNED = new Range(Long.MIN_VALUE, Long.MAX_VALUE);
        static final Range UNSIGNED = new Range(0, Long.MAX_VALUE);

        boolean holds(long value) {
            return value >= min && value <= max;
        }
    }

    private static final int MAX_FIXED_BYTES = (1 << 24) - 1;
    private static final int MAX_INT_PRECISION = 9;
    private static final Range DATE = new Range(0, (1 << Short.SIZE) - 1);
    private static final Range DATE32 = new Range(EpochDays.of(1900, 1, 1), EpochDays.of(2299, 12, 31));
    private static final Range DATE_TIME = new Range(0, (1L << Integer.SIZE) - 1);
    private static final Pattern SUPPORTED = Pattern.compile(
            "(?s)(Bool|U?Int(?:8|16|32|64)|Float(?:32|64)|Decimal(?:32|64|128)?|String|FixedString|Enum(?:8|16)"
                    + "|Date|Date32|DateTime|DateTime64|Time|Time64|UUID)(\\(.*\\))?");

    /// Returns nothing for a type that is not supported, such as an array.
    ///
    /// @param zone that of a time whose type names none
    public static Optional<WireType> parse(String name, ZoneId zone) {
        String plain = unwrap("LowCardinality", name);
        String bare = unwrap("Nullable", plain);
        Matcher parts = SUPPORTED.matcher(bare);
        if (!parts.matches()) {
            return Optional.empty();
        }
        DataType values;
        try {
            values = Schema.parse("c " + withoutControlEscapes(bare)).field(0).type();
        } catch (UsageException _) {
            return Optional.empty();
        }
        if (values instanceof DataType.DateTime instants && !bare.contains("'")) {
            values = new DataType.DateTime(instants.precision(), zone);
        }
        String family = parts.group(1);
        var type = new WireType(
                name,
                values,
                layout(values),
                width(family, values),
                !bare.equals(plain),
                !plain.equals(name),
                range(family));
        return type.width <= MAX_FIXED_BYTES ? Optional.of(type) : Optional.empty();
    }

    /// The type in which ClickHouse would keep a column. JSON, arrays and tuples become strings, and a date is a
    /// `Date32` unless SQL has declared it.
    public static WireType of(Field field) {
        ZoneId zone = field.type() instanceof DataType.DateTime instants ? instants.zone() : ZoneOffset.UTC;
        if (field.declared() == null && field.type() instanceof DataType.Date) {
            return named("Date32", field.nullable());
        }
        return parse(ClickHouseTypeNames.of(field), zone)
                .or(() -> parse(ClickHouseTypeNames.ofValues(field), zone))
                .orElseGet(() -> named("String", field.nullable()));
    }

    /// @param bare a supported type, without `Nullable`
    public static WireType named(String bare, boolean nullable) {
        return parse(nullable ? "Nullable(" + bare + ")" : bare, ZoneOffset.UTC).orElseThrow();
    }

    static WireType foreign(String name) {
        return new WireType(name, DataType.BINARY, Layout.FOREIGN, 0, false, false, Range.SIGNED);
    }

    /// The name without its wrappers and parameters, such as `DateTime64`.
    public String family() {
        return unwrap("Nullable", unwrap("LowCardinality", name)).replaceFirst("(?s)\\(.*", "");
    }

    /// The same type, for a reader that misreads stored numbers above `max`.
    public WireType upTo(long max) {
        return new WireType(name, values, layout, width, nullable, dictionary, new Range(range.min, max));
    }

    /// A column that holds this type's values, and remembers its name unless that would hide its time zone.
    public Field field(String column) {
        boolean implied = values instanceof DataType.DateTime instants
                && !instants.zone().equals(ZoneOffset.UTC)
                && !name.contains("'");
        return new Field(column, values, nullable, implied ? null : new Field.Declared(name, false));
    }

    static String unwrap(String wrapper, String name) {
        return name.startsWith(wrapper + "(") && name.endsWith(")")
                ? name.substring(wrapper.length() + 1, name.length() - 1)
                : name;
    }

    /// ClickHouse escapes control characters in an Enum's names, which a schema holds as they are.
    private static String withoutControlEscapes(String type) {
        return Pattern.compile("\\\\(.)").matcher(type).replaceAll(escape -> {
            int known = "bfnrt0".indexOf(escape.group(1));
            return Matcher.quoteReplacement(known < 0 ? escape.group() : "\b\f\n\r\t\0".substring(known, known + 1));
        });
    }

    private static Layout layout(DataType values) {
        return switch (values) {
            case DataType.Floating _ -> Layout.FLOAT;
            case DataType.Decimal decimal when !decimal.fitsLong() -> Layout.WIDE_DECIMAL;
            case DataType.Uuid _ -> Layout.UUID;
            case DataType.Text _ -> Layout.STRING;
            case DataType.FixedText _ -> Layout.FIXED_STRING;
            default -> Layout.INTEGER;
        };
    }

    private static int width(String family, DataType values) {
        return switch (values) {
            case DataType.Int integer -> integer.bits() / Byte.SIZE;
            case DataType.Floating(int bits) -> bits / Byte.SIZE;
            case DataType.Decimal decimal ->
                decimal.precision() <= MAX_INT_PRECISION ? Integer.BYTES : Long.BYTES * (decimal.fitsLong() ? 1 : 2);
            case DataType.FixedText(int length) -> length;
            default ->
                switch (family) {
                    case "String" -> 0;
                    case "Bool", "Enum8" -> Byte.BYTES;
                    case "Date", "Enum16" -> Short.BYTES;
                    case "Date32", "DateTime", "Time" -> Integer.BYTES;
                    case "UUID" -> 2 * Long.BYTES;
                    default -> Long.BYTES;
                };
        };
    }

    private static Range range(String family) {
        return switch (family) {
            case "Date" -> DATE;
            case "Date32" -> DATE32;
            case "DateTime" -> DATE_TIME;
            default -> family.startsWith("UInt") ? Range.UNSIGNED : Range.SIGNED;
        };
    }
}
