package dev.millrace.core.table;

import dev.millrace.core.store.HivePath;
import dev.millrace.core.store.Percent;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The columns that `key=value` directories make. ClickHouse types one by the first path; here all paths have to fit.
final class HiveColumns {
    /// How a column that is not declared gets its type.
    enum Typing {
        /// As in ClickHouse: `007` is 7, and hive's word for null is a string.
        CLICKHOUSE,
        /// Only a type that spells each value as its directory does.
        EXACT,
        TEXT
    }

    private record Guess(DataType type, Predicate<String> spelling) {
        Guess(DataType type, String regex) {
            this(type, Pattern.compile(regex).asMatchPredicate());
        }
    }

    private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
    private static final String SECOND = DAY + "[ T]\\d\\d:\\d\\d:\\d\\d";
    private static final List<Guess> GUESSES = List.of(
            new Guess(DataType.INT64, "-?\\d+"),
            new Guess(new DataType.Int(Long.SIZE, false), "\\d+"),
            // A longer number might not survive as a float.
            new Guess(DataType.FLOAT64, "-?(\\d{1,15}|(?=.{3,16}$)\\d+\\.\\d+)"),
            new Guess(DataType.BOOL, "true|false"),
            new Guess(DataType.DATE, DAY),
            new Guess(new DataType.DateTime(0, ZoneOffset.UTC), SECOND),
            new Guess(new DataType.DateTime(9, ZoneOffset.UTC), SECOND + "(\\.\\d{1,9})?"));

    private final List<Map<String, String>> directories;
    private final Set<String> names = new LinkedHashSet<>();

    private final Typing typing;

    HiveColumns(List<String> paths, Typing typing) {
        this.typing = typing;
        this.directories = paths.stream().map(HivePath::parse).toList();
        directories.forEach(pairs -> names.addAll(pairs.keySet()));
    }

    Set<String> names() {
        return names;
    }

    List<ObjectColumn> columns(Schema declared) {
        return names.stream()
                .map(name -> declared.fields().stream()
                        .filter(field -> field.name().equals(name))
                        .findFirst()
                        .map(field ->
                                column(field, field.nullable() || !field.type().equals(DataType.STRING)))
                        .orElseGet(() -> inferred(name)))
                .toList();
    }

    /// @param markerIsNull whether hive's word for null means that, or is a string like any other
    private ObjectColumn column(Field field, boolean markerIsNull) {
        return ObjectColumn.of(field, directories, pairs -> {
            String escaped = pairs.get(field.name());
            return escaped == null || (markerIsNull && escaped.equals(HivePath.NULL)) ? null : Percent.decode(escaped);
        });
    }

    private ObjectColumn inferred(String name) {
        boolean markerIsNull = typing != Typing.CLICKHOUSE;
        List<@Nullable String> texts =
                column(new Field(name, DataType.STRING, true), markerIsNull).texts();
        boolean nullable = typing == Typing.TEXT || texts.contains(null);
        var strings = new ObjectColumn(ObjectColumn.lowCardinalityString(name, nullable), texts);
        return GUESSES.stream()
                .filter(guess -> typing != Typing.TEXT
                        && texts.stream().allMatch(text -> text == null || guess.spelling.test(text)))
                .map(guess -> new ObjectColumn(new Field(name, guess.type, nullable), texts))
                .filter(column -> column.isValid() && (typing == Typing.CLICKHOUSE || column.printsAsWritten()))
                .findFirst()
                .orElse(strings);
    }
}
