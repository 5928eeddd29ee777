package dev.millrace.sql.function;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One use of a function, as its definition sees it. Arguments are counted from 0, and a lambda is not among them.
///
/// @param name the function's own name, whichever alias was written
public record Call(String name, @Nullable Lambda lambda, List<Value> arguments, Position at, Context context) {
    public int count() {
        return arguments.size();
    }

    /// An argument that must be of one of the kinds, if any are given.
    public Value argument(int index, Kind... kinds) {
        Value value = arguments.get(index);
        if (kinds.length > 0 && !value.is(kinds)) {
            throw wrongArgument(
                    index,
                    Stream.of(kinds).map(Kind::description).collect(Collectors.joining(" or ")) + ", not "
                            + value.type());
        }
        return value;
    }

    public SqlType type(int index) {
        return arguments.get(index).type();
    }

    /// An argument that must be a string, or an Enum, which stands for its name.
    public Value string(int index) {
        return argument(index).is(Kind.ENUM) ? argument(index) : argument(index, Kind.STRING);
    }

    /// An argument that must be a number. A Bool comes as a UInt8.
    public Value number(int index) {
        Value value = argument(index, Kind.NUMBER);
        return value.type().bare().equals(SqlType.BOOL) ? cast(value, SqlType.UINT8) : value;
    }

    /// An argument that must be an integer, as an Int64.
    public Value int64(int index) {
        return cast(argument(index, Kind.INTEGER), SqlType.INT64);
    }

    /// An argument that must be a number, as a Float64.
    public Value float64(int index) {
        return cast(argument(index, Kind.NUMBER), SqlType.FLOAT64);
    }

    /// An argument that must be an integer, a float or NULL, as a BOOLEAN.
    public String condition(int index) {
        return argument(index, Kind.INTEGER, Kind.FLOAT, Kind.NOTHING).condition();
    }

    public String constantString(int index) {
        if (argument(index).constant() instanceof String text) {
            return text;
        }
        throw wrongArgument(index, "a string literal");
    }

    public long constantInteger(int index, long min, long max) {
        if (argument(index).constant() instanceof BigInteger value
                && value.bitLength() < Long.SIZE
                && value.longValue() >= min
                && value.longValue() <= max) {
            return value.longValue();
        }
        throw wrongArgument(index, "an integer literal from " + min + " to " + max);
    }

    /// The zone that an optional argument names, or null if the call ends before it.
    public @Nullable ZoneId constantZone(int index) {
        try {
            return index < count() ? ZoneId.of(constantString(index)) : null;
        } catch (DateTimeException _) {
            throw wrongArgument(index, "a time zone, such as 'Europe/Berlin'");
        }
    }

    /// A result from a template, as in [Sql#fill], that has exactly the type in which DuckDB holds `type`.
    public Value sql(SqlType type, String template, Object... values) {
        return Value.of(type, Sql.fill(template, values));
    }

    /// As [#sql], for a template whose type in DuckDB needs a cast.
    public Value sqlCast(SqlType type, String template, Object... values) {
        return Value.of(type, Sql.cast(Sql.fill(template, values), type));
    }

    /// A UInt8 from a template that is a BOOLEAN.
    public Value test(String template, Object... values) {
        return Value.ofTest(Sql.fill(template, values));
    }

    /// A result that Java computes row by row from scalar values. The formula may depend on the function's name, the
    /// types and literals among its arguments and the session's zone, and on nothing else.
    public Value java(SqlType type, Row.Formula formula, Value... values) {
        List<String> shape = arguments.stream()
                .map(value -> value.type() + " " + value.constant())
                .toList();
        DataType data = context.data(type);
        String function = name;
        return context.routine(
                List.of(name, formula.getClass(), shape),
                type,
                () -> Row.kernel(function, data, formula),
                List.of(values));
    }

    /// Calls another function.
    public Value invoke(String function, Value... values) {
        return context.library().apply(new Call(function, null, List.of(values), at, context));
    }

    /// Converts as `CAST` does, and keeps a Nullable value so.
    public Value cast(Value value, SqlType type) {
        return new Conversions(context, at)
                .cast(value, Types.nullableIf(value.type().isNullable(), type));
    }

    /// As [#cast], with NULL for a value that it would refuse.
    public Value castOrNull(Value value, SqlType type) {
        return new Conversions(context, at).castOrNull(value, type);
    }

    /// Converts values to their supertype.
    public List<Value> unified(List<Value> values) {
        return new Conversions(context, at).unified(values, name);
    }

    public UsageException error(String problem) {
        return at.error(name + " " + problem);
    }

    /// Refuses the arguments' types.
    public UsageException unsupported() {
        return error("is not supported for "
                + Sql.list(arguments.stream().map(Value::type).toList()));
    }

    /// @param wanted completes "must be"
    public UsageException wrongArgument(int index, String wanted) {
        return at.error("argument " + (index + (lambda == null ? 1 : 2)) + " of " + name + " must be " + wanted);
    }

    public Call with(List<Value> others) {
        return new Call(name, lambda, others, at, context);
    }
}
