package dev.millrace.sql.type;

import dev.millrace.core.type.DataType;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Finds the narrowest type that holds all values of some others, by ClickHouse's rules.
public final class Supertypes {
    private Supertypes() {}

    /// Returns null if there is none, as for Int64 and UInt64.
    public static @Nullable SqlType of(List<SqlType> types) {
        if (types.stream().distinct().count() == 1) {
            return types.getFirst();
        }
        boolean nullable = types.stream().anyMatch(SqlType::isNullable);
        List<SqlType> bare = types.stream()
                .map(SqlType::bare)
                .filter(type -> !Kind.NOTHING.has(type))
                .distinct()
                .toList();
        SqlType common = bare.isEmpty() ? Types.NOTHING : bare.size() == 1 ? bare.getFirst() : ofDifferent(bare);
        return common == null || (nullable && common.isComposite()) ? null : Types.nullableIf(nullable, common);
    }

    private static @Nullable SqlType ofDifferent(List<SqlType> types) {
        if (allAre(types, Kind.ARRAY)) {
            SqlType item = of(types.stream().map(Types::item).toList());
            return item == null ? null : new SqlType.Array(item);
        }
        if (allAre(types, Kind.TUPLE)) {
            return ofTuples(types);
        }
        if (allAre(types, Kind.STRING, Kind.ENUM) && !allAre(types, Kind.ENUM)) {
            return SqlType.STRING;
        }
        if (allAre(types, Kind.DATE, Kind.DATE_TIME)) {
            return ofTimes(types);
        }
        if (allAre(types, Kind.INTEGER, Kind.FLOAT)) {
            return ofBinaryNumbers(types);
        }
        return allAre(types, Kind.INTEGER, Kind.DECIMAL) ? ofDecimals(types) : null;
    }

    private static boolean allAre(List<SqlType> types, Kind... kinds) {
        return types.stream().map(Kind::of).allMatch(List.of(kinds)::contains);
    }

    private static @Nullable SqlType ofTuples(List<SqlType> types) {
        List<List<SqlType>> tuples = types.stream().map(Types::items).toList();
        if (tuples.stream().map(List::size).distinct().count() > 1) {
            return null;
        }
        List<SqlType> items = IntStream.range(0, tuples.getFirst().size())
                .mapToObj(i -> of(tuples.stream().map(tuple -> tuple.get(i)).toList()))
                .filter(Objects::nonNull)
                .toList();
        return items.size() == tuples.getFirst().size() ? new SqlType.Tuple(items) : null;
    }

    private static SqlType ofTimes(List<SqlType> types) {
        SqlType finest = types.stream()
                .filter(Kind.DATE_TIME::has)
                .max(Comparator.comparingInt(Types::scale))
                .orElse(null);
        if (finest == null) {
            return Types.DATE32;
        }
        boolean wide = types.contains(Types.DATE32) || types.stream().anyMatch(Types::isDateTime64);
        return wide ? Types.dateTime64(Types.scale(finest), Types.namedZone(finest)) : finest;
    }

    private static @Nullable SqlType ofBinaryNumbers(List<SqlType> types) {
        if (Set.copyOf(types).equals(Set.of(SqlType.BOOL, SqlType.UINT8))) {
            return types.getFirst();
        }
        int signed = widest(types, true);
        int unsigned = widest(types, false);
        if (!allAre(types, Kind.INTEGER)) {
            int bits = Math.max(signed, unsigned);
            return bits == Long.SIZE
                    ? null
                    : bits == Integer.SIZE || types.contains(SqlType.FLOAT64) ? SqlType.FLOAT64 : Types.FLOAT32;
        }
        int bits = signed == 0 ? unsigned : Math.max(signed, 2 * unsigned);
        return bits > Long.SIZE ? null : Types.integer(bits, signed > 0);
    }

    private static int widest(List<SqlType> types, boolean signed) {
        return types.stream()
                .filter(Kind.INTEGER::has)
                .map(Types::range)
                .filter(range -> range.signed() == signed)
                .mapToInt(DataType.Int::bits)
                .max()
                .orElse(0);
    }

    private static @Nullable SqlType ofDecimals(List<SqlType> types) {
        int scale = types.stream().mapToInt(Types::scale).max().orElseThrow();
        int digits = types.stream()
                .mapToInt(type -> Types.digits(type) + (Kind.INTEGER.has(type) ? scale : 0))
                .max()
                .orElseThrow();
        return digits > DataType.Decimal.MAX_PRECISION ? null : Types.decimal(Types.fullPrecision(digits), scale);
    }
}
