package dev.millrace.formats.cast;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.print.Respelling;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.ValueStyle;
import dev.millrace.formats.value.BadValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/// Conversions among booleans, integers, floats and decimals.
///
/// A float with a fraction also equals its shortest spelling, such as 0.1. A whole one equals only its true digits.
public final class NumberCasts {
    private static final DataType.Int BIT = new DataType.Int(1, false);
    private static final double TWO_TO_63 = 0x1p63;

    private NumberCasts() {}

    /// The narrowest Decimal that holds every value of the type.
    public static DataType.Decimal decimalFor(DataType.Int type) {
        return new DataType.Decimal(Long.toUnsignedString(type.max()).length(), 0);
    }

    /// Returns the float that equals the number, or throws [BadValue]. A number that does not write out all its digits,
    /// such as 1e300, may be a float's shortest spelling too.
    public static double exactFloat(BigDecimal number, int bits) {
        double nearest = bits == Float.SIZE ? number.floatValue() : number.doubleValue();
        if (Double.isInfinite(nearest)) {
            throw inexact(bits);
        }
        String shortest = bits == Float.SIZE ? Float.toString((float) nearest) : Double.toString(nearest);
        boolean spells = (nearest != Math.rint(nearest) || number.scale() < 0)
                && new BigDecimal(shortest).compareTo(number) == 0;
        if (!spells && new BigDecimal(nearest).compareTo(number) != 0) {
            throw inexact(bits);
        }
        return nearest;
    }

    /// Spells floats or decimals for a parser of exact numbers, with no zeros at the end of a fraction.
    public static Cast toDigits(Cast numbers) {
        Respelling.Speller shortest = Spellers.of(numbers.type(), ValueStyle.Numbers.CLICKHOUSE);
        return numbers.spelled(DataType.STRING, (column, row, out) -> {
            if (column instanceof DoubleColumn floats && floats.values()[row] % 1 == 0) {
                out.write(new BigDecimal(floats.values()[row]).toPlainString().getBytes(US_ASCII));
            } else {
                shortest.spell(column, row, out);
            }
        });
    }

    private static BadValue inexact(int bits) {
        return new BadValue("would be rounded in a Float" + bits, "convert it to a Decimal or a String");
    }

    static Cast between(Cast cast, DataType target) {
        if (target instanceof DataType.Bool) {
            return cast.to(DataType.INT64).checked(NumberCasts::requireBit).as(target);
        }
        return switch (cast.type()) {
            case DataType.Int source -> fromInteger(cast, source, target);
            case DataType.Floating source -> fromFloat(cast, source, target);
            case DataType.Decimal source -> fromDecimal(cast, source, target);
            default -> fromInteger(cast.as(BIT), BIT, target);
        };
    }

    private static void requireBit(Column column, int row) {
        if (((LongColumn) column).values()[row] >>> 1 != 0) {
            throw new BadValue("is neither 0 nor 1", null);
        }
    }

    private static Cast fromInteger(Cast cast, DataType.Int source, DataType target) {
        if (target instanceof DataType.Int range) {
            boolean fits = source.min() >= range.min() && Long.compareUnsigned(source.max(), range.max()) <= 0;
            return (fits
                            ? cast
                            : cast.checked((column, row) ->
                                    requireRange(((LongColumn) column).values()[row], source.signed(), range)))
                    .as(target);
        }
        if (target instanceof DataType.Floating(int bits)) {
            return cast.mapped(
                    target,
                    (from, to, row) -> ((DoubleColumn) to).values()[row] =
                            toFloat(((LongColumn) from).values()[row], source.signed(), bits));
        }
        DataType.Decimal decimal = decimalFor(source);
        return (decimal.fitsLong() ? cast.as(decimal) : widen(cast, decimal, source.signed())).to(target);
    }

    private static void requireRange(long value, boolean signed, DataType.Int range) {
        if ((signed && value < 0) ? value < range.min() : Long.compareUnsigned(value, range.max()) > 0) {
            throw outOfRange(range);
        }
    }

    private static BadValue outOfRange(DataType.Int range) {
        return new BadValue("is out of range for " + range, "convert it to a wider type");
    }

    private static double toFloat(long value, boolean signed, int bits) {
        long magnitude = signed ? Math.abs(value) : value;
        int significant = Long.SIZE - Long.numberOfLeadingZeros(magnitude) - Long.numberOfTrailingZeros(magnitude);
        if (significant > (bits == Float.SIZE ? Float.PRECISION : Double.PRECISION)) {
            throw inexact(bits);
        }
        return signed || value >= 0 ? (double) value : 2.0 * (double) (value >>> 1);
    }

    private static Cast widen(Cast cast, DataType.Decimal target, boolean signed) {
        return cast.mapped(target, (from, to, row) -> {
            long value = ((LongColumn) from).values()[row];
            ((Int128Column) to).highs()[row] = signed ? value >> 63 : 0;
            ((Int128Column) to).lows()[row] = value;
        });
    }

    private static Cast fromFloat(Cast cast, DataType.Floating source, DataType target) {
        return switch (target) {
            case DataType.Int range ->
                cast.mapped(
                        target,
                        (from, to, row) -> ((LongColumn) to).values()[row] =
                                toInteger(((DoubleColumn) from).values()[row], range));
            case DataType.Floating(int bits) ->
                (bits < source.bits() ? cast.checked(NumberCasts::requireSingle) : cast).as(target);
            default -> Routes.parse(toDigits(cast), target);
        };
    }

    private static long toInteger(double value, DataType.Int range) {
        if (value != Math.rint(value)) {
            throw new BadValue("is not a whole number", "convert it to a type with a fraction");
        }
        if (value < -TWO_TO_63 || value >= 2 * TWO_TO_63) {
            throw outOfRange(range);
        }
        long whole = value < TWO_TO_63 ? (long) value : (long) (value / 2) << 1;
        requireRange(whole, value < 0, range);
        return whole;
    }

    private static void requireSingle(Column column, int row) {
        double value = ((DoubleColumn) column).values()[row];
        if ((float) value != value && !Double.isNaN(value)) {
            throw inexact(Float.SIZE);
        }
    }

    private static Cast fromDecimal(Cast cast, DataType.Decimal source, DataType target) {
        return switch (target) {
            case DataType.Floating(int bits) ->
                cast.mapped(
                        target,
                        (from, to, row) -> ((DoubleColumn) to).values()[row] =
                                exactFloat(new BigDecimal(unscaled(from, row), source.scale()), bits));
            case DataType.Decimal wider
            when wider.scale() == source.scale() && wider.precision() >= source.precision() ->
                wider.fitsLong() == source.fitsLong() ? cast.as(target) : widen(cast, wider, true);
            default -> Routes.parse(toDigits(cast), target);
        };
    }

    static BigInteger unscaled(Column decimals, int row) {
        return decimals instanceof Int128Column wide
                ? new BigInteger(ByteBuffer.allocate(2 * Long.BYTES)
                        .putLong(wide.highs()[row])
                        .putLong(wide.lows()[row])
                        .array())
                : BigInteger.valueOf(((LongColumn) decimals).values()[row]);
    }
}
