package dev.millrace.sql.query;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.file.ValueRange;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.function.Routine;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A condition and a list of columns that look at one row at a time, in DuckDB's SQL.
///
/// @param test computes one Bool, which is never NULL; null to keep all rows
/// @param computed gives the items that are no plain column, for the rows that are kept; null if there is none
/// @param objectFilter as in [Translation], as are the value ranges and the routines
public record RowPlan(
        @Nullable Step test,
        @Nullable Step computed,
        List<Item> items,
        @Nullable String objectFilter,
        List<ValueRange> valueRanges,
        List<Routine> routines) {
    /// A query that gives one row for each.
    ///
    /// @param sql makes it from an item for `FROM` with the columns in `reads`, of which that with index 3 is `c3`
    public record Step(UnaryOperator<String> sql, List<Integer> reads, Schema result) {}

    /// One column of the result.
    ///
    /// @param index among the computed columns, or else among those of the input
    public record Item(String name, boolean computed, int index) {}

    /// The indexes of the input's columns that the items need.
    public List<Integer> itemReads() {
        Stream<Integer> plain = items.stream().filter(item -> !item.computed).map(Item::index);
        return Stream.concat(plain, reads(computed)).distinct().sorted().toList();
    }

    /// The indexes of all the input's columns that are needed.
    public List<Integer> reads() {
        return Stream.concat(itemReads().stream(), reads(test))
                .distinct()
                .sorted()
                .toList();
    }

    private static Stream<Integer> reads(@Nullable Step step) {
        return step == null ? Stream.of() : step.reads.stream();
    }

    /// The result's columns. A plain one keeps all that the input says of it.
    public Schema schema(Schema input) {
        return new Schema(items.stream()
                .map(item -> {
                    Field field = (item.computed ? requireNonNull(computed).result : input).field(item.index);
                    return new Field(item.name, field.type(), field.nullable(), field.declared());
                })
                .toList());
    }
}
