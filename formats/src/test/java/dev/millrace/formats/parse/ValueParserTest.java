package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Utf8;
import dev.millrace.formats.value.BadValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueParserTest {
    private final Random random = new Random(7);

    /// Parses by the single-value path, and requires the same from the tight loop whenever that takes the text.
    private static Object parse(String typeName, String text) {
        var batch = new Batch(Schema.parse("c " + typeName));
        byte[] bytes = text.getBytes(UTF_8);
        byte[] data = new byte[bytes.length + Words.PADDING];
        Arrays.fill(data, (byte) '7');
        System.arraycopy(bytes, 0, data, 0, bytes.length);
        batch.reset(1);
        ValueParser parser = ValueParser.of(batch.schema().field(0).type(), null, batch.column(0));
        parser.begin(data);
        boolean usual = parser.parseUsual(new Spans(data, new int[] {0}, new int[] {bytes.length}, 0, 1), 0, 1) == 1;
        Object quick = usual ? value(batch.column(0)) : null;
        Object result;
        try {
            parser.parse(data, 0, bytes.length, 0);
            result = value(batch.column(0));
        } catch (BadValue e) {
            result = e;
        }
        if (usual) {
            assertThat(quick).as("%s as %s", text, typeName).isEqualTo(result);
        }
        return result;
    }

    private static Object value(Column column) {
        return switch (column) {
            case LongColumn longs -> BigInteger.valueOf(longs.values()[0]);
            case DoubleColumn doubles -> doubles.values()[0];
            case Int128Column wide ->
                new BigInteger(ByteBuffer.allocate(16)
                        .putLong(wide.highs()[0])
                        .putLong(wide.lows()[0])
                        .array());
            case InstantColumn instants -> Instant.ofEpochSecond(instants.seconds()[0], instants.nanos()[0]);
            case BytesColumn text ->
                new String(text.data(), text.starts()[0], text.ends()[0] - text.starts()[0], UTF_8);
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UInt8 | +007 | 7
            UInt8 | -0 | 0
            UInt64 | 000000000000000000000000018446744073709551615 | -1
            Bool | tRue | 1
            Bool | OFF | 0
            Float64 | -inf | -Infinity
            Float64 | .5 | 0.5
            Float64 | 0.0e-999 | 0.0
            Decimal(5, 2) | 1e2 | 10000
            Decimal(5, 2) | -.5000 | -50
            Decimal(5, 2) | 0e-999999999 | 0
            Date | 1970/1/2 | 1
            Date | 19700103 | 2
            Date | 1970-01-02 00:00:00 | 1
            DateTime | 2022-02-16 | 2022-02-16T00:00:00Z
            DateTime | 2022-02-16T9:05+0900 | 2022-02-16T00:05:00Z
            DateTime | 1645006922 | 2022-02-16T10:22:02Z
            DateTime64(3) | 1645006922123 | 2022-02-16T10:22:02.123Z
            DateTime64(9) | 9999-12-31 23:59:59.9999999990 UTC | 9999-12-31T23:59:59.999999999Z
            DateTime('America/New_York') | 2023-11-05 01:30:00 | 2023-11-05T05:30:00Z
            Time64(3) | 00:00:01.5 | 1500000000
            UUID | 00000000-0000-0001-0000-00000000000A | 18446744073709551626
            Enum('a' = 5, '5' = 6) | 5 | 5
            Enum('a' = 5, 'b' = 6) | 6 | b
            JSON | { "a b" : [1.50, "\\\\" , "\\" "] } | {"a b":[1.50,"\\\\","\\" "]}
            """)
    void accepts(String type, String text, String expected) {
        assertThat(parse(type, text)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UInt8 | 300 | out of range
            UInt8 | -1 | out of range
            Int32 | 1.5 | not an integer
            Int32 | - | not an integer
            Int32 | `` | not an integer
            Int32 | 1: | not an integer
            Bool | banana | not a Bool
            Bool | 2 | not a Bool
            Float64 | 1e400 | out of range
            Float64 | 1e-400 | out of range
            Float32 | 1e39 | out of range
            Float64 | 12d | not a number
            Float64 | 0x1p3 | not a number
            Float64 | 1,5 | not a number
            Float64 | . | not a number
            Decimal(5, 2) | 1.239 | more digits after the point
            Decimal(5, 2) | 1000 | out of range
            Decimal(5, 2) | 1e999999999 | out of range
            Decimal(5, 2) | - | not a number
            Date | 2023-02-30 | does not exist
            Date | 2023-13-01 | does not exist
            Date | 0000-00-00 | does not exist
            Date | 01/02/2024 | order of day and month
            Date | 2023-02-03 10:00:00 | has a time of day
            Date | 2023-02-031 | not a date
            DateTime | 2023-02-03 25:61:61 | does not exist
            DateTime | 2023-02-03 10:00:00.5 | more digits after the second
            DateTime | 2023-02-03 10:00:00 PDT | not a date and time
            DateTime('America/New_York') | 2023-03-12 02:30:00 | skip
            DateTime64(9) | 2023-02-03 10:00:00.0000000001 | finer than a nanosecond
            Time | 24:00:00 | does not exist
            Time64(3) | 10:30.5 | not a time
            UUID | 00000000-0000-0001-0000-00000000000 | not a UUID
            FixedString(1) | é | too many
            Enum('a' = 1) | b | is not in
            JSON | {"a":1} 2 | one JSON value
            JSON | {"a":1,} | not JSON
            JSON | "a\\q" | not JSON
            """)
    void refuses(String type, String text, String problem) {
        assertThat((Throwable) parse(type, text)).hasMessageContaining(problem);
    }

    @Test
    void readsIntegersLikeBigInteger() {
        for (int i = 0; i < 20_000; i++) {
            var type = new DataType.Int(8 << random.nextInt(4), random.nextBoolean());
            BigInteger size = random.nextBoolean()
                    ? new BigInteger(random.nextInt(70), random)
                    : BigInteger.ONE
                            .shiftLeft(type.bits() - random.nextInt(2))
                            .add(BigInteger.valueOf(random.nextInt(3) - 1));
            BigInteger value = random.nextInt(3) == 0 ? size.negate() : size;
            boolean fits = type.signed()
                    ? value.bitLength() < type.bits()
                    : value.signum() >= 0 && value.bitLength() <= type.bits();
            expect(type.toString(), value.toString(), fits ? BigInteger.valueOf(value.longValue()) : null);
        }
    }

    @Test
    void readsDecimalsLikeBigDecimal() {
        for (int i = 0; i < 20_000; i++) {
            int precision = 1 + random.nextInt(38);
            int scale = random.nextInt(precision + 1);
            var size = new BigDecimal(new BigInteger(random.nextInt(precision * 4), random), random.nextInt(scale + 2));
            BigDecimal value = random.nextBoolean() ? size : size.negate();
            BigDecimal unscaled = value.movePointRight(scale);
            boolean fits = unscaled.stripTrailingZeros().scale() <= 0
                    && unscaled.abs().compareTo(BigDecimal.TEN.pow(precision)) < 0;
            expect(
                    "Decimal(" + precision + "," + scale + ")",
                    value.toPlainString(),
                    fits ? unscaled.toBigInteger() : null);
        }
    }

    @Test
    void readsFloatsLikeTheJdk() {
        for (int i = 0; i < 40_000; i++) {
            var digits = new BigDecimal(new BigInteger(1 + random.nextInt(80), random), random.nextInt(30));
            String text = (random.nextBoolean() ? "-" : "")
                    + (random.nextBoolean() ? digits.toPlainString() : digits.toString());
            expect("Float64", text, Double.parseDouble(text));
            expect("Float32", text, (double) Float.parseFloat(text));
        }
    }

    @Test
    void readsDatesAndTimesLikeJavaTime() {
        for (int i = 0; i < 20_000; i++) {
            int year = random.nextBoolean() ? 1890 + random.nextInt(320) : random.nextInt(10_000);
            int month = random.nextInt(14);
            int day = random.nextInt(33);
            boolean exists = month >= 1
                    && month <= 12
                    && day >= 1
                    && day <= LocalDate.of(year, month, 1).lengthOfMonth();
            String text = "%04d-%02d-%02d".formatted(year, month, day);
            expect(
                    "Date",
                    text,
                    exists ? BigInteger.valueOf(LocalDate.parse(text).toEpochDay()) : null);

            var instant = Instant.ofEpochSecond(random.nextLong(-1L << 34, 1L << 35), random.nextInt(1_000_000_000));
            var time = OffsetDateTime.ofInstant(instant, ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 56)));
            expect("DateTime64(9)", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time), instant);
        }
    }

    @Test
    void checksUtf8LikeTheJdk() {
        int[] bytes = {
            0x41, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF1, 0xF4,
            0xF5
        };
        for (int i = 0; i < 200_000; i++) {
            byte[] text = new byte[random.nextInt(50) + 4];
            for (int at = random.nextInt(text.length), left = 1 + random.nextInt(4);
                    left > 0 && at < text.length;
                    left--) {
                text[at++] = (byte) bytes[random.nextInt(bytes.length)];
            }
            boolean valid = Arrays.equals(new String(text, UTF_8).getBytes(UTF_8), text);
            assertThat(Utf8.isValid(Arrays.copyOf(text, text.length + Words.PADDING), 0, text.length))
                    .isEqualTo(valid);
        }
    }

    /// A null expectation means a refusal.
    private static void expect(String type, String text, Object expected) {
        Object actual = parse(type, text);
        assertThat(actual instanceof BadValue ? null : actual)
                .as("%s as %s", text, type)
                .isEqualTo(expected);
    }
}
