package dev.millrace.sql.function;

import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An expression in DuckDB's SQL, with its type in ClickHouse.
///
/// @param sql needs no parentheses around it, and has exactly the type that [Sql#type] gives
/// @param test the same as a BOOLEAN, if it came from one; so a filter need not go through UInt8
/// @param constant of a literal: a BigInteger, [Literals.Real] or String, or the List of an array's or tuple's values
public record Value(
        String sql,
        SqlType type,
        @Nullable String test,
        @Nullable Object constant) {
    public static Value of(SqlType type, String sql) {
        return new Value(Sql.enclosed(sql), type, null, null);
    }

    /// A UInt8 that is 1 where a BOOLEAN is true.
    public static Value ofTest(String test) {
        return new Value(Sql.cast(test, SqlType.UINT8), SqlType.UINT8, Sql.enclosed(test), null);
    }

    /// The same SQL as another type that is held in the same way.
    public Value as(SqlType other) {
        return new Value(sql, other, test, constant);
    }

    public boolean is(Kind... kinds) {
        return Stream.of(kinds).anyMatch(kind -> kind.has(type));
    }

    /// A BOOLEAN that says whether this number is other than zero.
    public String condition() {
        if (test != null) {
            return test;
        }
        return is(Kind.NOTHING)
                ? "CAST(NULL AS BOOLEAN)"
                : type.bare().equals(SqlType.BOOL) ? sql : "(" + sql + " <> 0)";
    }

    /// One item of a tuple, counted from 0.
    public Value field(int index) {
        return constant instanceof List<?> items
                ? (Value) items.get(index)
                : of(Types.items(type).get(index), "struct_extract(" + sql + ", 'f" + (index + 1) + "')");
    }

    /// The items of a tuple.
    public List<Value> fields() {
        return IntStream.range(0, Types.items(type).size())
                .mapToObj(this::field)
                .toList();
    }

    @Override
    public String toString() {
        return sql;
    }
}
