package dev.millrace.formats.testing;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Seeded batches of awkward values, all within the ranges that ClickHouse holds.
public final class RandomBatches {
    /// Every type, with its notable variants.
    public static final List<DataType> TYPES = Stream.of(
                    ("Bool;Int8;UInt8;Int16;UInt32;Int64;UInt64;Float32;Float64;Decimal(5, 2);Decimal(18, 18);"
                                    + "Decimal(38, 0);Decimal(38, 10);Decimal(38, 38);String;FixedString(400);Binary;"
                                    + "Enum('b,' = 2, 'a' = 1);Date;DateTime('America/New_York');DateTime64(3, 'UTC');"
                                    + "DateTime64(9, 'Europe/London');Time;Time64(6);UUID;JSON")
                            .split(";"))
            .map(name -> Schema.parse("c " + name).field(0).type())
            .toList();

    private static final String[] PIECES =
            ",|\"|'|\\|\\N|\n|\r|\r\n|\t| |\1|\b|/|\uFEFF|\u2028|é|日本語|😀|NULL|1|plain text of some length"
                    .split("\\|");
    private static final String[] JSON = {"{}", "{\"a\":[1.50,null]}", "{\"q\":\"\\\" ,\\n\\\\é\"}"};
    private static final double[] FLOATS = {0, -0.0, Double.NaN, 1 / 0.0, -1 / 0.0, 1e21, 1e20, 1e-7, 1e-6, 4.9e-324};

    /// The instants at which clocks went back in London and New York in 2023.
    private static final long[] CLOCK_CHANGES = {1_698_541_200, 1_699_164_000};

    private final Random random;

    public RandomBatches(long seed) {
        this.random = new Random(seed);
    }

    /// A column of each of the types, in random order, some of them nullable.
    public Schema schema(List<DataType> types) {
        List<Field> fields = new ArrayList<>();
        types.forEach(type -> fields.add(new Field("c" + fields.size(), type, random.nextBoolean())));
        Collections.shuffle(fields, random);
        return new Schema(fields);
    }

    public Batch batch(Schema schema, int rows) {
        return PlainValues.batch(
                schema,
                Stream.generate(() -> schema.fields().stream().map(this::value).toList())
                        .limit(rows)
                        .toList());
    }

    private Object value(Field field) {
        if (field.nullable() && random.nextInt(4) == 0) {
            return null;
        }
        return switch (field.type()) {
            case DataType.Bool _ -> random.nextBoolean();
            case DataType.Int type ->
                random.nextInt(8) == 0
                        ? (random.nextBoolean() ? type.min() : type.max())
                        : ((random.nextLong() >>> random.nextInt(64)) & type.max())
                                ^ (type.signed() ? -random.nextLong(2) : 0);
            case DataType.Floating type -> type.bits() == Float.SIZE ? (double) (float) floating() : floating();
            case DataType.Decimal type -> {
                BigInteger limit = BigInteger.TEN.pow(random.nextInt(type.precision() + 1));
                BigInteger digits = new BigInteger(128, random).mod(limit);
                yield new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
            }
            case DataType.Text _, DataType.FixedText _ ->
                Stream.generate(() -> PIECES[random.nextInt(PIECES.length)])
                        .limit(random.nextInt(random.nextBoolean() ? 3 : 12))
                        .collect(Collectors.joining());
            case DataType.Enumeration type ->
                List.copyOf(type.members().keySet())
                        .get(random.nextInt(type.members().size()));
            case DataType.Binary _ -> {
                byte[] bytes = new byte[random.nextInt(40)];
                random.nextBytes(bytes);
                yield ByteBuffer.wrap(bytes);
            }
            case DataType.Date _ -> LocalDate.ofEpochDay(random.nextInt(1 << 16));
            case DataType.DateTime type ->
                Instant.ofEpochSecond(
                        random.nextBoolean()
                                ? random.nextLong(100_000, 4_000_000_000L)
                                : CLOCK_CHANGES[random.nextInt(2)] + random.nextInt(-4000, 4000),
                        nanos(type.precision()));
            case DataType.Time type ->
                LocalTime.ofSecondOfDay(random.nextInt(86_400)).withNano(nanos(type.precision()));
            case DataType.Uuid _ -> new UUID(random.nextLong(), random.nextLong());
            case DataType.Json _ -> JSON[random.nextInt(JSON.length)];
        };
    }

    private double floating() {
        return switch (random.nextInt(4)) {
            case 0 -> FLOATS[random.nextInt(FLOATS.length)];
            case 1 -> Double.longBitsToDouble(random.nextLong());
            case 2 -> random.nextInt(1_000_000) / 100.0;
            default -> random.nextGaussian() * Math.pow(10, random.nextInt(-9, 24));
        };
    }

    private int nanos(int precision) {
        return random.nextInt(Math.powExact(10, precision)) * Math.powExact(10, 9 - precision);
    }
}
