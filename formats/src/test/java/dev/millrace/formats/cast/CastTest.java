package dev.millrace.formats.cast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.print.ValuePrinters;
import dev.millrace.formats.testing.PlainValues;
import dev.millrace.formats.testing.RandomBatches;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CastTest {
    private static final Cast.Failures FAIL = (_, fault) -> {
        throw fault;
    };

    private static DataType type(String name) {
        return Schema.parse("c " + name).field(0).type();
    }

    private static Batch batch(DataType type, Column column, int rows) {
        return new Batch(new Schema(List.of(new Field("c", type, true))), new Column[] {column}, rows);
    }

    private static Column column(DataType type, String... texts) {
        Batch strings = PlainValues.batch(
                Schema.parse("c Nullable(String)"),
                Stream.of(texts).map(Collections::singletonList).toList());
        return Cast.from(DataType.STRING).to(type).apply(strings.column(0), texts.length, FAIL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Int64 | 255 | UInt8 | 255
            Int64 | 256 | UInt8 | !is out of range for UInt8
            Int8 | -1 | UInt64 | !is out of range for UInt64
            UInt64 | 9223372036854775808 | Int64 | !is out of range for Int64
            UInt64 | 9223372036854775808 | Float64 | 9223372036854776000
            Int64 | -9223372036854775808 | Float32 | -9223372000000000000
            Int32 | 16777217 | Float32 | !would be rounded in a Float32
            Int64 | -12 | Decimal(4, 2) | -12.00
            Int64 | 100 | Decimal(4, 2) | !is out of range for Decimal(4, 2)
            Bool | true | Decimal(38, 1) | 1.0
            Float64 | 1e19 | UInt64 | 10000000000000000000
            Float64 | 18446744073709551616 | UInt64 | !is out of range
            Float64 | inf | Int64 | !is out of range
            Float64 | nan | Int64 | !is not a whole number
            Float64 | 0.1 | Float32 | !would be rounded
            Float64 | nan | Float32 | nan
            Float32 | 0.1 | Float64 | 0.10000000149011612
            Float64 | 1e-7 | Decimal(9, 8) | 0.00000010
            Decimal(9, 2) | -5.00 | Int8 | -5
            Decimal(9, 2) | 5.01 | Int8 | !is not an integer
            Decimal(9, 2) | -5.01 | Decimal(30, 2) | -5.01
            Decimal(30, 20) | 0.1 | Float64 | 0.1
            Decimal(30, 20) | 0.10000000000000000001 | Float64 | !would be rounded
            Decimal(9, 2) | -0.25 | DateTime64(3) | 1969-12-31 23:59:59.750
            Float64 | 1e18 | DateTime | !lies outside the years
            DateTime64(3) | 1969-12-31 23:59:59.750 | Decimal(9, 2) | -0.25
            DateTime('Asia/Tokyo') | 2024-01-02 00:00:00 | Date | 2024-01-02
            DateTime('Asia/Tokyo') | 2024-01-02 09:00:00 | Date | !has a time of day
            Date | 2018-11-04 | DateTime('America/Sao_Paulo') | !skip
            Time64(3) | 01:02:03.400 | Time | !has a fraction of a second
            String | ` 12 ` | Int8 | 12
            String | ` ` | Int8 | !is blank
            Int8 | 2 | Enum('a' = 1, 'b' = 2) | b
            Int16 | 1234 | FixedString(3) | !has 4 bytes
            Float64 | nan | JSON | !is not JSON
            """)
    void convertsExactlyOrSaysWhyNot(String from, String text, String to, String expected) {
        var cast = new ColumnCast("c", to, Cast.from(type(from)).to(type(to)).to(DataType.STRING), null);
        Column column = column(type(from), null, text);
        if (expected.startsWith("!")) {
            assertThatThrownBy(() -> cast.apply(column, 2))
                    .isInstanceOf(JobException.class)
                    .hasMessageContainingAll("cannot convert column 'c' to " + to + ": '", expected.substring(1));
        } else {
            assertThat(PlainValues.rows(batch(DataType.STRING, cast.apply(column, 2), 2)))
                    .containsExactly(Collections.singletonList(null), List.of(expected));
        }
    }

    @Test
    void whatIsAcceptedBetweenValueTypesConvertsBack() {
        List<DataType> types = RandomBatches.TYPES.stream()
                .filter(type -> ValuePrinters.isBare(type)
                        || type instanceof DataType.DateTime
                        || type instanceof DataType.Date)
                .toList();
        var random = new RandomBatches(7);
        int accepted = 0;
        for (DataType source : types) {
            Batch original = random.batch(new Schema(List.of(new Field("c", source, true))), 300);
            List<List<Object>> values = PlainValues.rows(original);
            for (DataType target :
                    Stream.concat(types.stream(), Stream.of(DataType.STRING)).toList()) {
                if (!converts(source, target)) {
                    continue;
                }
                Set<Integer> refused = new HashSet<>();
                Column there =
                        Cast.from(source).to(target).apply(original.column(0), 300, (row, _) -> refused.add(row));
                List<List<Object>> back = PlainValues.rows(
                        batch(source, Cast.from(target).to(source).apply(there, 300, FAIL), 300));
                for (int row = 0; row < 300; row++) {
                    assertThat(unsignedZero(back.get(row).getFirst()))
                            .as("%s to %s", source, target)
                            .isEqualTo(
                                    refused.contains(row)
                                            ? null
                                            : unsignedZero(values.get(row).getFirst()));
                }
                accepted += 300 - refused.size();
            }
            assertThat(PlainValues.rows(original)).isEqualTo(values);
        }
        assertThat(accepted).isGreaterThan(30_000);
    }

    private static Object unsignedZero(Object value) {
        return value instanceof Double number ? (Object) (number + 0.0) : value;
    }

    private static boolean converts(DataType source, DataType target) {
        try {
            return Cast.from(source).to(target).type().equals(target);
        } catch (UsageException _) {
            return false;
        }
    }

    @ParameterizedTest
    @CsvSource({"Int64, Int64", "Int8, Int64", "Int64, Int8", "Float32, Float64", "JSON, String", "String, Binary"})
    void aColumnThatNeedsNoChangeIsNotCopied(String from, String to) {
        Column column = column(type(from), "1", null);
        assertThat(Cast.from(type(from)).to(type(to)).apply(column, 2, FAIL)).isSameAs(column);
    }

    @Test
    void aPairWithNoValueInCommonIsRefusedAtOnce() {
        assertThatThrownBy(() -> Cast.from(DataType.UUID).to(DataType.DATE))
                .isInstanceOf(UsageException.class)
                .hasMessage("UUID cannot be converted to Date");
    }
}
