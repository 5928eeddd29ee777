package dev.millrace.core.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.format.ValueText;
import dev.millrace.core.job.Input;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A column that has one value for each object.
///
/// @param texts the values as text, which is read only if the column is used
public record ObjectColumn(Field field, List<@Nullable String> texts) implements Serializable {
    static Field lowCardinalityString(String name, boolean nullable) {
        String spelling = nullable ? "LowCardinality(Nullable(String))" : "LowCardinality(String)";
        return new Field(name, DataType.STRING, nullable, new Field.Declared(spelling, false));
    }

    static <T> ObjectColumn of(Field field, List<T> objects, Function<T, @Nullable String> text) {
        List<@Nullable String> texts = new ArrayList<>();
        objects.forEach(object -> texts.add(text.apply(object)));
        return new ObjectColumn(field, texts);
    }

    static List<ObjectColumn> builtIn(List<ObjectInfo> objects, List<String> paths) {
        return List.of(
                of(lowCardinalityString("_path", false), paths, path -> path),
                of(lowCardinalityString("_file", false), paths, path -> path.substring(path.lastIndexOf('/') + 1)),
                of(
                        new Field("_size", new DataType.Int(Long.SIZE, false), true),
                        objects,
                        object -> object.isPipe() ? null : Long.toString(object.size())),
                of(
                        new Field("_time", new DataType.DateTime(0, ZoneOffset.UTC), true),
                        objects,
                        object -> object.modified().equals(Instant.EPOCH)
                                ? null
                                : Instant.ofEpochSecond(object.modified().getEpochSecond())
                                        .toString()),
                of(lowCardinalityString("_etag", false), objects, ObjectInfo::etag));
    }

    ObjectColumn keep(List<Integer> indexes) {
        return of(field, indexes, index -> texts.get(index));
    }

    /// Returns a row for each object.
    Column values(List<Input> inputs) {
        if (!field.nullable() && texts.contains(null)) {
            throw new JobException(
                    "the path of " + inputs.get(texts.indexOf(null)).name() + " gives no value for the column "
                            + Messages.quote(field.name()) + "; declare it Nullable, or narrow the source");
        }
        return parse((row, problem) -> new JobException(inputs.get(row).name() + ": the value "
                + Messages.quote(requireNonNull(texts.get(row))) + " of the column " + Messages.quote(field.name())
                + " "
                + problem + "; declare the column with another type"));
    }

    boolean isValid() {
        try {
            parse((_, problem) -> new JobException(problem));
            return true;
        } catch (JobException _) {
            return false;
        }
    }

    /// Whether the values, which must be valid, are printed as their texts are.
    boolean printsAsWritten() {
        BytesColumn printed = ValueText.load()
                .printer(field.type())
                .print(parse((_, problem) -> new JobException(problem)), texts.size());
        return IntStream.range(0, texts.size()).allMatch(row -> {
            int start = printed.starts()[row];
            return printed.isNull(row)
                    || new String(printed.data(), start, printed.ends()[row] - start, UTF_8).equals(texts.get(row));
        });
    }

    private Column parse(BiFunction<Integer, String, RuntimeException> refusal) {
        var column = new BytesColumn();
        var data = new ByteOutput();
        column.reset(texts.size());
        for (int row = 0; row < texts.size(); row++) {
            String text = texts.get(row);
            column.starts()[row] = data.size();
            if (text == null) {
                column.setNull(row);
            } else {
                data.write(text.getBytes(UTF_8));
            }
            column.ends()[row] = data.size();
        }
        column.setData(data.array());
        return ValueText.load().parse(column, texts.size(), field.type(), refusal);
    }
}
