package dev.millrace.sql.duck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Source;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DuckValuesTest extends DatabaseFixture {
    private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final int[] SIZES = {0, 1, 63, 64, 65, 2047, 0, 2048, 2049, 4500};

    static Stream<DataType> types() {
        return Stream.of(("Bool;Int8;UInt8;Int16;UInt16;Int32;UInt32;Int64;UInt64;Float32;Float64;Decimal(4, 1);"
                                + "Decimal(5, 2);Decimal(9, 9);Decimal(10, 0);Decimal(18, 4);Decimal(19, "
                                + "4);Decimal(38, 0);"
                                + "Decimal(38, 38);String;FixedString(200);Enum('a' = "
                                + "1);JSON;Binary;Date;DateTime('Asia/Tokyo');"
                                + "DateTime64(6);DateTime64(7);DateTime64(9);Time64(9);UUID")
                        .split(";"))
                .map(name -> Schema.parse("c " + name).field(0).type());
    }

    @ParameterizedTest
    @MethodSource("types")
    void valuesComeBackUnchanged(DataType type) {
        var schema = new Schema(List.of(new Field("plain", type, false), new Field("gaps", type, true)));
        var random = new Random(type.toString().hashCode());
        List<Batch> batches = IntStream.of(SIZES)
                .mapToObj(rows -> batch(schema, rows, random))
                .toList();
        Object[] expected = arrays(batches.stream()
                .flatMap(batch -> JavaValues.rows(batch).stream())
                .toList());
        String from =
                database.scan(new Slices(schema, SIZES.length, batches::get)).from();

        Source direct = database.query("SELECT * FROM " + from, schema, List.of(), true);
        assertThat(Arrays.deepEquals(arrays(Slices.rows(direct, context)), expected))
                .isTrue();

        database.execute("CREATE TABLE t AS FROM " + from, context, true);
        database.register(new JavaFunction(
                "same", List.of(type), type, JavaFunction.Nulls.PROPAGATE, () -> DuckValuesTest::copy));
        Source stored = database.query("SELECT same(c0), same(c1) FROM t", schema, List.of(), true);
        assertThat(Arrays.deepEquals(arrays(Slices.rows(stored, context)), expected))
                .isTrue();

        // A value that DuckDB has made itself equals ours only if the padding and the prefix of a string are right.
        assertThat(row("SELECT count(*) FROM " + from + " WHERE c1 <> c1::VARCHAR::" + DuckTypes.name(type)
                        + " OR hash(c0) <> hash(c0::VARCHAR::" + DuckTypes.name(type) + ")"))
                .containsExactly(0L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Bool           | true
            Int8           | -128
            UInt16         | 65535
            UInt32         | 4294967295
            UInt64         | 18446744073709551615
            Float32        | 0.1
            Decimal(4, 2)  | -99.99
            Decimal(38, 2) | -123456789012345678901234567890123456.78
            Date           | 9999-12-31
            DateTime64(6)  | 1969-12-31 23:59:59.999999
            DateTime64(9)  | 2262-04-11 23:47:16.854775806
            DateTime64(9)  | 1677-09-22 00:00:00
            UUID           | f81d4fae-7dec-11d0-a765-00a0c91e6bf6
            String         | twelve bytes
            String         | thirteen byte
            """)
    void duckDbSeesTheValueThatWasParsed(String type, String text, @TempDir Path directory) throws IOException {
        String from = database.scan(DuckScanTest.csv(directory, text + "\n", "c " + type, context))
                .from();
        String name = DuckTypes.name(Schema.parse("c " + type).field(0).type());
        assertThat(row("SELECT c0::VARCHAR, c0 = '" + text + "'::" + name + " FROM " + from))
                .containsExactly(text, true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2262-04-11 23:47:16.854775807",
                "2262-04-11 23:47:16.9",
                "9999-12-31 00:00:00",
                "1677-09-21 23:59:59"
            })
    void nanosecondsBeyondDuckDbsRangeAreRefused(String text, @TempDir Path directory) throws IOException {
        String from = database.scan(DuckScanTest.csv(directory, text + "\n", "c DateTime64(9)", context))
                .from();
        assertThatThrownBy(() -> row("FROM " + from))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("DateTime64(6)");
    }

    @Test
    void smallResultsAreJavaValues() {
        assertThat(row("SELECT NULL::INT, true, -1::TINYINT, 18446744073709551615::UBIGINT, 0.5::FLOAT, -1.50,"
                        + " -1::DECIMAL(38, 1), 'é', DATE '2020-02-29', TIMESTAMP '1969-12-31 "
                        + "23:59:59.5', unhex('00ff')"))
                .containsExactly(
                        null,
                        true,
                        -1L,
                        new BigInteger("18446744073709551615"),
                        0.5,
                        new BigDecimal("-1.50"),
                        new BigDecimal("-1.0"),
                        "é",
                        LocalDate.of(2020, 2, 29),
                        Instant.ofEpochMilli(-500),
                        new byte[] {0, -1});
    }

    @Test
    void textStaysText() {
        var random = new Random(1);
        String[] pieces = {"'", "\"", "\\", "\0", ";", "--", "/*", "$$", "\n", "\u00A0", "\uFEFF", "😀", "?", "x"};
        for (int round = 0; round < 100; round++) {
            String text = random.ints(random.nextInt(8), 0, pieces.length)
                    .mapToObj(i -> pieces[i])
                    .collect(Collectors.joining());
            String name = DuckText.identifier("n" + text.replace("\0", ""));
            assertThat(row("SELECT " + name + " FROM (SELECT " + DuckText.literal(text) + " AS " + name + ")"))
                    .containsExactly(text);
        }
        assertThatThrownBy(() -> DuckText.identifier("a\0")).isInstanceOf(UsageException.class);
    }

    private static Object[] arrays(List<List<Object>> rows) {
        return rows.stream().map(List::toArray).toArray();
    }

    private static void copy(Batch arguments, Column result) {
        int rows = arguments.rows();
        assertThat(arguments.column(0).hasNulls()).isFalse();
        switch (arguments.column(0)) {
            case LongColumn from -> System.arraycopy(from.values(), 0, ((LongColumn) result).values(), 0, rows);
            case DoubleColumn from -> System.arraycopy(from.values(), 0, ((DoubleColumn) result).values(), 0, rows);
            case InstantColumn from -> {
                System.arraycopy(from.seconds(), 0, ((InstantColumn) result).seconds(), 0, rows);
                System.arraycopy(from.nanos(), 0, ((InstantColumn) result).nanos(), 0, rows);
            }
            case Int128Column from -> {
                System.arraycopy(from.highs(), 0, ((Int128Column) result).highs(), 0, rows);
                System.arraycopy(from.lows(), 0, ((Int128Column) result).lows(), 0, rows);
            }
            case BytesColumn from -> {
                System.arraycopy(from.starts(), 0, ((BytesColumn) result).starts(), 0, rows);
                System.arraycopy(from.ends(), 0, ((BytesColumn) result).ends(), 0, rows);
                ((BytesColumn) result).setData(from.data());
            }
        }
    }

    /// Values from the whole range of each type, and nonsense in the place of each null.
    private static Batch batch(Schema schema, int rows, Random random) {
        var batch = new Batch(schema);
        batch.reset(rows);
        for (int index = 0; index < schema.size(); index++) {
            var bytes = new ByteOutput();
            for (int row = 0; row < rows; row++) {
                fill(schema.field(index).type(), batch.column(index), row, random, bytes);
                if (schema.field(index).nullable() && rows != 2048 && random.nextInt(3) == 0) {
                    batch.column(index).setNull(row);
                    switch (batch.column(index)) {
                        case BytesColumn spans -> spans.starts()[row] = random.nextInt();
                        case InstantColumn instants -> instants.seconds()[row] = random.nextLong();
                        case LongColumn longs -> longs.values()[row] = random.nextLong();
                        default -> {}
                    }
                }
            }
        }
        return batch;
    }

    private static void fill(DataType type, Column column, int row, Random random, ByteOutput bytes) {
        switch (column) {
            case LongColumn longs ->
                longs.values()[row] = switch (type) {
                    case DataType.Bool _ -> random.nextInt(2);
                    case DataType.Int integer ->
                        integer.max() == -1
                                ? between(Long.MIN_VALUE, Long.MAX_VALUE, random) ^ Long.MIN_VALUE
                                : between(integer.min(), integer.max(), random);
                    case DataType.Decimal decimal -> digits(decimal, random).longValueExact();
                    case DataType.Date _ -> between(FIRST_DAY, LAST_DAY, random);
                    default -> between(0, LocalTime.MAX.toNanoOfDay(), random);
                };
            case DoubleColumn doubles -> {
                double[] odd = {-0.0, Double.NaN, 1 / 0.0, -1 / 0.0, Double.MIN_VALUE, Double.MAX_VALUE, Float.MIN_VALUE
                };
                double value = random.nextBoolean() ? odd[random.nextInt(odd.length)] : random.nextGaussian();
                doubles.values()[row] = type.equals(DataType.FLOAT64) ? value : (float) value;
            }
            case InstantColumn instants -> {
                int precision = ((DataType.DateTime) type).precision();
                instants.seconds()[row] = precision > 6
                        ? between(-9_223_286_400L, 9_223_372_035L, random)
                        : between(FIRST_DAY * 86_400, LAST_DAY * 86_400 + 86_399, random);
                instants.nanos()[row] =
                        (int) between(0, Math.powExact(10, precision) - 1, random) * Math.powExact(10, 9 - precision);
            }
            case Int128Column wide -> {
                BigInteger bits = type instanceof DataType.Decimal decimal
                        ? digits(decimal, random)
                        : new BigInteger(128, random);
                wide.highs()[row] = bits.shiftRight(64).longValue();
                wide.lows()[row] = bits.longValue();
            }
            case BytesColumn spans -> {
                String[] pieces = {"a", "b", "\0", "é", "😀", "z"};
                spans.starts()[row] = bytes.size();
                for (int i = random.nextInt(random.nextBoolean() ? 10 : 40); i > 0; i--) {
                    bytes.write(
                            type instanceof DataType.Binary
                                    ? new byte[] {(byte) random.nextInt()}
                                    : pieces[random.nextInt(pieces.length)].getBytes(UTF_8));
                }
                spans.ends()[row] = bytes.size();
                spans.setData(bytes.array());
            }
        }
    }

    private static long between(long min, long max, Random random) {
        return random.nextInt(4) == 0
                ? (random.nextBoolean() ? min : max)
                : min == max ? min : random.nextLong(min, max);
    }

    private static BigInteger digits(DataType.Decimal type, Random random) {
        BigInteger limit = BigInteger.TEN.pow(type.precision());
        BigInteger digits =
                random.nextInt(4) == 0 ? limit.subtract(BigInteger.ONE) : new BigInteger(128, random).mod(limit);
        return random.nextBoolean() ? digits : digits.negate();
    }
}
