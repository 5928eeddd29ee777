package dev.millrace.sql.function.operator;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Conversions;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.SortKeys;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.math.BigInteger;
import java.util.List;

/// Two values in types that DuckDB compares as ClickHouse compares the given ones.
public record Operands(Value left, Value right) {
    /// @param ordered whether more than their equality matters
    public static Operands of(Call call, Value left, Value right, boolean ordered) {
        if (needsParsing(left, right, ordered)) {
            return of(call, parsed(call, left, right.type()), right, ordered);
        }
        if (needsParsing(right, left, ordered)) {
            return of(call, left, parsed(call, right, left.type()), ordered);
        }
        boolean sameType = left.type().bare().equals(right.type().bare());
        if ((sameType && !ordered)
                || (left.is(Kind.STRING) && right.is(Kind.STRING, Kind.ENUM))
                || (left.is(Kind.ENUM) && right.is(Kind.STRING))) {
            return new Operands(left, right);
        }
        if (left.is(Kind.NUMBER, Kind.ENUM) && right.is(Kind.NUMBER, Kind.ENUM)) {
            return ofNumbers(call, number(call, left), number(call, right));
        }
        if ((left.is(Kind.DATE_TIME) && right.is(Kind.NUMBER)) || (left.is(Kind.NUMBER) && right.is(Kind.DATE_TIME))) {
            return ofNumbers(call, number(call, left), number(call, right));
        }
        List<Value> both = call.unified(List.of(left, right));
        return ordered
                ? new Operands(
                        SortKeys.comparable(call.context(), both.get(0)),
                        SortKeys.comparable(call.context(), both.get(1)))
                : new Operands(both.get(0), both.get(1));
    }

    private static boolean needsParsing(Value value, Value other, boolean ordered) {
        return value.constant() instanceof String && !other.is(Kind.STRING) && (ordered || !other.is(Kind.ENUM));
    }

    private static Value parsed(Call call, Value text, SqlType type) {
        var conversions = new Conversions(call.context(), call.at());
        SqlType wanted = type.bare();
        Value value = type.isComposite() ? null : conversions.literal(text.as(SqlType.STRING), wanted);
        if (Types.data(type) instanceof DataType.Binary || Types.data(type) instanceof DataType.Time) {
            value = conversions.cast(text, wanted);
        }
        if (value == null) {
            throw call.at()
                    .error("cannot compare " + wanted + " with " + Messages.quote(String.valueOf(text.constant()))
                            + ", which is no value of that type");
        }
        return value;
    }

    private static Value number(Call call, Value value) {
        if (value.is(Kind.DATE_TIME)) {
            return call.cast(value, Types.decimal(28, Types.scale(value.type())));
        }
        return value.is(Kind.ENUM)
                ? Conversions.numberOf(value)
                : value.type().bare().equals(SqlType.BOOL) ? call.cast(value, SqlType.UINT8) : value;
    }

    private static Operands ofNumbers(Call call, Value left, Value right) {
        if (left.is(Kind.FLOAT) || right.is(Kind.FLOAT)) {
            return new Operands(call.cast(left, SqlType.FLOAT64), call.cast(right, SqlType.FLOAT64));
        }
        return new Operands(narrowed(left, right), narrowed(right, left));
    }

    /// A literal takes the other side's type, so that a column is compared as it is.
    private static Value narrowed(Value value, Value other) {
        boolean fits = other.constant() == null
                && other.is(Kind.INTEGER)
                && value.constant() instanceof BigInteger whole
                && Types.holds(Types.range(other.type()), whole);
        return fits
                ? Literals.integer(
                        (BigInteger) requireNonNull(value.constant()),
                        other.type().bare())
                : value;
    }
}
