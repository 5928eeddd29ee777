package dev.millrace.google.bigquery.rows;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.avro.write.AvroOutput;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.NumberCasts;
import dev.millrace.formats.parse.DecimalText;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.value.BadValue;
import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;
import java.math.BigDecimal;
import java.math.BigInteger;

/// Fits numbers to a NUMERIC or BIGNUMERIC column. BigQuery would round those with too long a fraction.
record Numerics(int precision, int scale) {
    static final Numerics NUMERIC = new Numerics(38, 9);

    /// Its 77th digit is there only in part: it is a number of 256 bits.
    private static final Numerics BIGNUMERIC = new Numerics(77, 38);

    private static final int BIGNUMERIC_BITS = 256;
    private static final int BIGNUMERIC_WHOLE_DIGITS = 38;
    private static final String REMEDY = "a BIGNUMERIC column with enough digits, or a STRING column, may hold it";

    static Numerics of(TableColumn column) {
        Long precision = column.limits().precision();
        if (precision == null) {
            return column.type() == ColumnType.NUMERIC ? NUMERIC : BIGNUMERIC;
        }
        return new Numerics(
                precision.intValue(),
                requireNonNullElse(column.limits().scale(), 0L).intValue());
    }

    boolean holds(DataType.Decimal type) {
        return type.scale() <= scale && type.precision() - type.scale() <= precision - scale;
    }

    /// Gives a Decimal if one serves. Wider numbers are their text or, for Avro, the bytes of their unscaled value.
    Cast fit(Cast cast, SourceFormat format) {
        DataType exact = cast.type() instanceof DataType.Int integer ? NumberCasts.decimalFor(integer) : cast.type();
        if (exact instanceof DataType.Decimal decimal && holds(decimal)) {
            return cast.to(decimal);
        }
        if (precision <= DataType.Decimal.MAX_PRECISION) {
            return cast.to(new DataType.Decimal(precision, scale), REMEDY);
        }
        Cast wide = format == SourceFormat.AVRO
                ? Cast.from(DataType.STRING)
                        .spelled(
                                DataType.BINARY,
                                (column, row, out) ->
                                        out.write(unscaled(column, row).toByteArray()))
                : Cast.from(DataType.STRING)
                        .spelled(DataType.STRING, (column, row, out) -> out.write(plain(unscaled(column, row))));
        return digits(cast).then(wide, REMEDY);
    }

    private static Cast digits(Cast cast) {
        return switch (cast.type()) {
            case DataType.Text _, DataType.FixedText _, DataType.Enumeration _, DataType.Json _ ->
                cast.to(DataType.STRING);
            case DataType.Floating _, DataType.Decimal _ -> NumberCasts.toDigits(cast);
            default -> NumberCasts.toDigits(cast.to(new DataType.Decimal(NUMERIC.precision, NUMERIC.scale)));
        };
    }

    private BigInteger unscaled(Column column, int row) {
        var text = (BytesColumn) column;
        int start = ValueParser.skipPadding(text.data(), text.starts()[row], text.ends()[row]);
        int end = ValueParser.trimPadding(text.data(), start, text.ends()[row]);
        BigInteger unscaled = DecimalText.unscaled(text.data(), start, end, precision, scale);
        if (unscaled.bitLength() >= BIGNUMERIC_BITS) {
            throw new BadValue("is out of range", null);
        }
        return unscaled;
    }

    private byte[] plain(BigInteger unscaled) {
        return new BigDecimal(unscaled, scale)
                .stripTrailingZeros()
                .toPlainString()
                .getBytes(US_ASCII);
    }

    /// Declares what [#fit] gave with so many digits that BigQuery cannot take it for NUMERIC.
    AvroOutput.LogicalType bigNumericInAvro(DataType staged) {
        if (staged instanceof DataType.Decimal decimal) {
            return new AvroOutput.LogicalType.Decimal(decimal.scale() + BIGNUMERIC_WHOLE_DIGITS, decimal.scale());
        }
        return new AvroOutput.LogicalType.Decimal(precision, scale);
    }
}
