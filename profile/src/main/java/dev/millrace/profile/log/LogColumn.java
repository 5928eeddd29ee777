package dev.millrace.profile.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/// A column of a log's table, and how to fill it from rows of type `R`.
record LogColumn<R>(Field field, BiConsumer<List<R>, Column> filler) {
    private static final int NANOS_PER_MICRO = 1000;

    static <R> LogColumn<R> count(String name, ToLongFunction<R> value) {
        return longs(new Field(name, new DataType.Int(Long.SIZE, false), false), value);
    }

    static <R> LogColumn<R> date(String name, Function<R, Instant> value) {
        return longs(
                new Field(name, DataType.DATE, false),
                row -> LocalDate.ofInstant(value.apply(row), ZoneOffset.UTC).toEpochDay());
    }

    static <R> LogColumn<R> seconds(String name, Function<R, Instant> value) {
        return instants(name, false, value);
    }

    static <R> LogColumn<R> micros(String name, Function<R, Instant> value) {
        return instants(name, true, value);
    }

    static <R> LogColumn<R> string(String name, Function<R, String> value) {
        return texts(new Field(name, DataType.STRING, false), value);
    }

    static <R> LogColumn<R> label(String name, Function<R, String> value) {
        return texts(
                new Field(name, DataType.STRING, false, new Field.Declared("LowCardinality(String)", false)), value);
    }

    /// @param members numbered upwards from `first`
    static <R> LogColumn<R> enum8(String name, int first, List<String> members, Function<R, String> value) {
        Map<String, Integer> numbers = new LinkedHashMap<>();
        members.forEach(member -> numbers.put(member, first + numbers.size()));
        var type = new DataType.Enumeration(numbers);
        var declared = new Field.Declared(type.toString().replace("Enum(", "Enum8("), false);
        return texts(new Field(name, type, false, declared), value);
    }

    static <R> LogColumn<R> array(String name, String itemType, Function<R, String> json) {
        return texts(new Field(name, DataType.JSON, false, new Field.Declared("Array(" + itemType + ")", true)), json);
    }

    private static <R> LogColumn<R> longs(Field field, ToLongFunction<R> value) {
        return new LogColumn<>(field, (rows, column) -> {
            for (int row = 0; row < rows.size(); row++) {
                ((LongColumn) column).values()[row] = value.applyAsLong(rows.get(row));
            }
        });
    }

    private static <R> LogColumn<R> instants(String name, boolean micros, Function<R, Instant> value) {
        var type = new DataType.DateTime(micros ? 6 : 0, ZoneOffset.UTC);
        var declared = new Field.Declared(micros ? "DateTime64(6)" : "DateTime", false);
        return new LogColumn<>(new Field(name, type, false, declared), (rows, column) -> {
            var instants = (InstantColumn) column;
            for (int row = 0; row < rows.size(); row++) {
                Instant instant = value.apply(rows.get(row));
                instants.seconds()[row] = instant.getEpochSecond();
                instants.nanos()[row] = micros ? instant.getNano() / NANOS_PER_MICRO * NANOS_PER_MICRO : 0;
            }
        });
    }

    private static <R> LogColumn<R> texts(Field field, Function<R, String> value) {
        return new LogColumn<>(field, (rows, column) -> {
            var texts = (BytesColumn) column;
            var data = new ByteArrayOutputStream();
            for (int row = 0; row < rows.size(); row++) {
                texts.starts()[row] = data.size();
                data.writeBytes(value.apply(rows.get(row)).getBytes(UTF_8));
                texts.ends()[row] = data.size();
            }
            data.writeBytes(new byte[Words.PADDING]);
            texts.setData(data.toByteArray());
        });
    }
}
