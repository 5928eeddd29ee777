package dev.millrace.sql.function;

import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Supertypes;
import dev.millrace.sql.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Converts values from one type to another. Nothing wraps or clamps.
public final class Conversions {
    private enum Mode {
        CAST,
        OR_NULL,
        EXACT
    }

    private static final String ANY_VALUE = "a value";

    private final Context context;
    private final Position at;
    private final ExactCasts exact;

    public Conversions(Context context, Position at) {
        this.context = context;
        this.at = at;
        this.exact = new ExactCasts(context, at);
    }

    /// As `CAST`: cuts off a fraction or a time of day, and rounds to the nearest float.
    public Value cast(Value value, SqlType type) {
        return convert(value, type, Mode.CAST, ANY_VALUE);
    }

    /// As [#cast] for scalars, with NULL for a value that it would refuse.
    public Value castOrNull(Value value, SqlType type) {
        return convert(value, Types.nullable(type), Mode.OR_NULL, ANY_VALUE);
    }

    /// Refuses any loss, in the name of a column.
    public Value exactly(Value value, SqlType type, String column) {
        return convert(value, type, Mode.EXACT, "column " + Messages.quote(column));
    }

    /// Converts a literal exactly, or returns null.
    public @Nullable Value literal(Value value, SqlType type) {
        return exact.folded(value, type);
    }

    /// Converts values to their supertype.
    ///
    /// @param user the function or clause that needs it
    public List<Value> unified(List<Value> values, String user) {
        SqlType type = supertype(values, user);
        return values.stream().map(value -> cast(value, type)).toList();
    }

    public SqlType supertype(List<Value> values, String user) {
        List<SqlType> types = values.stream().map(Value::type).toList();
        SqlType type = Supertypes.of(types);
        if (type == null) {
            type = Supertypes.of(values.stream().map(Conversions::signedIfItMay).toList());
        }
        if (type == null) {
            throw at.error(user + " finds no common type for "
                    + Sql.list(types.stream().distinct().toList()) + "; convert them to one type");
        }
        return type;
    }

    private static SqlType signedIfItMay(Value value) {
        return value.constant() instanceof BigInteger whole
                        && whole.bitLength() >= Integer.SIZE
                        && whole.bitLength() < Long.SIZE
                ? SqlType.INT64
                : value.type();
    }

    private Value convert(Value value, SqlType type, Mode mode, String subject) {
        if (value.type().equals(type)) {
            return value;
        }
        Value converted = value.is(Kind.NOTHING)
                ? Literals.nullOf(type)
                : convertBare(value.as(value.type().bare()), type.bare(), mode, subject);
        if (value.type().isNullable() && !type.isNullable()) {
            String refusal = Sql.failure(
                    "cannot convert " + subject + " to " + type + ": it is NULL; use ifNull or a Nullable type");
            return Value.of(type, Sql.cast("coalesce(" + converted + ", " + refusal + ")", type));
        }
        return converted.as(type);
    }

    private Value convertBare(Value value, SqlType type, Mode mode, String subject) {
        if (value.type().equals(type) || (value.is(Kind.STRING, Kind.ENUM) && type.equals(SqlType.STRING))) {
            return value;
        }
        if (value.type().isComposite() || type.isComposite()) {
            return composite(value, type, mode, subject);
        }
        if (value.is(Kind.ENUM) && Kind.NUMBER.has(type)) {
            return convertBare(numberOf(value), type, mode, subject);
        }
        if (value.is(Kind.INTEGER) && Kind.ENUM.has(type)) {
            return memberOf(value, type, mode, subject);
        }
        if (value.constant() instanceof BigInteger whole
                && Types.data(type) instanceof DataType.Int range
                && Types.holds(range, whole)) {
            return Literals.integer(whole, type);
        }
        if (isWidening(value.type(), type)) {
            return Sql.type(type).equals(Sql.type(value.type()))
                    ? Value.of(type, value.sql())
                    : Value.of(type, Sql.cast(value, type));
        }
        Value cut = mode == Mode.EXACT ? null : new CuttingCasts(context, this).convert(value, type);
        if (cut != null) {
            return mode == Mode.OR_NULL ? Value.of(type, "TRY(" + cut + ")") : cut;
        }
        return exact.convert(
                mode == Mode.EXACT ? value : shown(value, type), type, mode == Mode.OR_NULL ? null : subject);
    }

    /// A time that is to become text, as its clocks show it. Its exact text would have an offset in the hour that they
    /// repeat.
    private Value shown(Value value, SqlType type) {
        return value.is(Kind.DATE_TIME) && Kind.STRING.has(type)
                ? Clocks.wall(context, value).as(Types.dateTime64(Types.scale(value.type()), ZoneOffset.UTC))
                : value;
    }

    private static Value memberOf(Value value, SqlType type, Mode mode, String subject) {
        String otherwise = mode == Mode.OR_NULL
                ? "NULL"
                : Sql.failure("cannot convert " + subject + " to " + type + ": no member has its number");
        String members = Types.members(type).entrySet().stream()
                .map(member -> " WHEN " + value + " = " + member.getValue() + " THEN " + Sql.string(member.getKey()))
                .collect(Collectors.joining());
        return Value.of(type, "CASE" + members + " WHEN " + value + " IS NOT NULL THEN " + otherwise + " END");
    }

    /// The number of an Enum's member.
    public static Value numberOf(Value member) {
        SqlType type = Types.nullableIf(member.type().isNullable(), Types.numbersOf(member.type()));
        String cases = Types.members(member.type()).entrySet().stream()
                .map(entry -> " WHEN " + Sql.string(entry.getKey()) + " THEN " + entry.getValue())
                .collect(Collectors.joining());
        return Value.of(type, Sql.cast("CASE " + member + cases + " END", type));
    }

    /// Whether DuckDB's own cast converts every value exactly.
    private static boolean isWidening(SqlType from, SqlType to) {
        return switch (Kind.of(to)) {
            case INTEGER, FLOAT ->
                Kind.NUMBER.has(from) && !to.equals(SqlType.BOOL) && to.equals(Supertypes.of(List.of(to, from)));
            case DECIMAL ->
                (Kind.INTEGER.has(from) || Kind.DECIMAL.has(from))
                        && Types.scale(to) >= Types.scale(from)
                        && Types.digits(to) - Types.scale(to) >= Types.digits(from) - Types.scale(from);
            case STRING -> Kind.INTEGER.has(from) && to.equals(SqlType.STRING);
            case DATE -> Kind.DATE.has(from);
            case DATE_TIME -> Kind.DATE_TIME.has(from) && Types.scale(to) >= Types.scale(from);
            default -> false;
        };
    }

    private Value composite(Value value, SqlType type, Mode mode, String subject) {
        if (type.equals(SqlType.STRING)) {
            return new CompositeText(context, false, item -> convert(item, Types.nullable(type), mode, subject))
                    .of(value);
        }
        if (value.is(Kind.ARRAY) && type instanceof SqlType.Array(SqlType item)) {
            if (value.constant() instanceof List<?> items) {
                return Literals.array(
                        item,
                        items.stream()
                                .map(each -> convert((Value) each, item, mode, subject))
                                .toList());
            }
            String variable = context.newName("x");
            Value converted = convert(Value.of(Types.item(value.type()), variable), item, mode, subject);
            return converted.sql().equals(variable) ? value : new Mapping(value.sql(), variable, converted).results();
        }
        if (value.is(Kind.TUPLE)
                && type instanceof SqlType.Tuple(List<SqlType> items)
                && items.size() == Types.items(value.type()).size()) {
            return Literals.tuple(IntStream.range(0, items.size())
                    .mapToObj(i -> convert(value.field(i), items.get(i), mode, subject))
                    .toList());
        }
        throw at.error("cannot convert " + subject + " from " + value.type() + " to " + type);
    }

    /// A Decimal from a whole number of its smallest steps.
    public static Value fromUnscaled(String whole, SqlType type) {
        int scale = Types.scale(type);
        return Value.of(
                type,
                Sql.cast(
                        Sql.fill(
                                "CAST($1 AS DECIMAL(38,0)) * CAST('$2' AS DECIMAL(38,$3))",
                                whole,
                                BigDecimal.ONE.movePointLeft(scale).toPlainString(),
                                scale),
                        type));
    }

    /// A HUGEINT of the smallest steps of a Decimal or an integer.
    public static String unscaled(Value exact) {
        return Types.scale(exact.type()) == 0
                ? "CAST(" + exact + " AS HUGEINT)"
                : "CAST(replace(CAST(" + exact + " AS VARCHAR), '.', '') AS HUGEINT)";
    }
}
