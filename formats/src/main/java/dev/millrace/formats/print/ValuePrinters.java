package dev.millrace.formats.print;

import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.ZoneOffsets;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Chooses the printers for the columns of one formatter.
public final class ValuePrinters {
    /// How NaN and the infinities are written. JSON has no number for them.
    public enum NonFinite {
        BARE,
        QUOTED,
        /// `"NaN"` and `"Infinity"`, whatever the style of numbers.
        QUOTED_IN_FULL
    }

    private final ValueStyle.Numbers numbers;
    private final NonFinite nonFinite;
    private final Map<ZoneId, ZoneOffsets> zones = new HashMap<>();

    public ValuePrinters(ValueStyle.Numbers numbers, NonFinite nonFinite) {
        this.numbers = numbers;
        this.nonFinite = nonFinite;
    }

    /// Whether formats that quote by type leave this one bare: booleans and numbers.
    public static boolean isBare(DataType type) {
        return DataType.isBare(type);
    }

    /// Returns null for the types that are held as bytes, whose printing is up to the format.
    public @Nullable ValuePrinter of(DataType type) {
        return switch (type) {
            case DataType.Bool _ -> TablePrinter.BOOL;
            case DataType.Int(int bits, boolean signed)
            when bits == Byte.SIZE -> signed ? TablePrinter.INT8 : TablePrinter.UINT8;
            case DataType.Int integer -> new IntegerPrinter(integer.signed());
            case DataType.Floating floating -> new FloatPrinter(floating, notation(), nonFinite);
            case DataType.Decimal decimal -> new DecimalPrinter(decimal, numbers != ValueStyle.Numbers.CLICKHOUSE);
            case DataType.Date _ -> new DatePrinter();
            case DataType.DateTime(int precision, ZoneId zone) ->
                new DateTimePrinter(precision, zones.computeIfAbsent(zone, ZoneOffsets::new));
            case DataType.Time time -> new TimePrinter(time);
            case DataType.Uuid _ -> new UuidPrinter();
            case DataType.Text _, DataType.FixedText _, DataType.Enumeration _, DataType.Binary _, DataType.Json _ ->
                null;
        };
    }

    private FloatPrinter.Notation notation() {
        return numbers == ValueStyle.Numbers.JAVA ? FloatPrinter.Notation.JAVA : FloatPrinter.Notation.STANDARD;
    }
}
