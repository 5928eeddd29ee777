package dev.millrace.sql.function;

import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A scalar function. Unless it says otherwise, its body sees no Nullable argument, and the result is NULL wherever an
/// argument is. Nor does it see LowCardinality.
public final class Definition {
    /// Translates a call. It may mention an argument any number of times.
    public interface Body {
        Value apply(Call call);
    }

    private enum Nulls {
        GUARDED,
        PROPAGATED,
        SEEN
    }

    /// The length from which SQL that repeats its arguments gives them names, lest nested calls grow exponentially.
    private static final int LONG_SQL = 1000;

    private final Library library;
    private final String name;
    private final int minArguments;
    private final int maxArguments;
    private final Body body;
    private Nulls nulls = Nulls.GUARDED;
    private boolean takesLambda;
    private boolean lazy;
    private boolean seesExactTypes;

    Definition(Library library, String name, int minArguments, int maxArguments, Body body) {
        this.library = library;
        this.name = name;
        this.minArguments = minArguments;
        this.maxArguments = maxArguments;
        this.body = body;
    }

    public String name() {
        return name;
    }

    /// Other names, in exactly this letter case.
    public Definition alias(String... names) {
        Stream.of(names).forEach(alias -> library.name(alias, this, false));
        return this;
    }

    /// Takes the function's name, and these others, in any letter case.
    public Definition anyCase(String... aliases) {
        library.name(name, this, true);
        Stream.of(aliases).forEach(alias -> library.name(alias, this, true));
        return this;
    }

    /// Promises that the SQL is NULL wherever an argument is, which saves a test.
    public Definition strict() {
        nulls = Nulls.PROPAGATED;
        return this;
    }

    /// The body gets Nullable arguments as they are, and decides the result's type alone.
    public Definition seesNulls() {
        nulls = Nulls.SEEN;
        return this;
    }

    /// As [#seesNulls], and the body sees LowCardinality too.
    public Definition seesExactTypes() {
        seesExactTypes = true;
        return seesNulls();
    }

    /// Allows a lambda before the arguments.
    public Definition takesLambda() {
        takesLambda = true;
        return this;
    }

    /// Some arguments must be computed only for the rows that need them.
    public Definition lazy() {
        lazy = true;
        return this;
    }

    Value apply(Call written) {
        var call = new Call(
                name,
                written.lambda(),
                written.arguments().stream()
                        .map(value -> seesExactTypes ? value : value.as(Types.plain(value.type())))
                        .toList(),
                written.at(),
                written.context());
        checkCount(call, minArguments, maxArguments);
        if (call.lambda() != null && !takesLambda) {
            throw call.error("takes no lambda");
        }
        Value result = translate(call);
        return !lazy && call.lambda() == null && repeatsTooMuch(call, result) ? withNamedArguments(call) : result;
    }

    /// @param max [Library#MANY] for no limit
    public static void checkCount(Call call, int min, int max) {
        if (call.count() < min || call.count() > max) {
            String wanted = min == max ? "" + min : max == Library.MANY ? "at least " + min : min + " to " + max;
            throw call.error("takes " + wanted + (wanted.endsWith("1") && min == 1 ? " argument" : " arguments")
                    + ", not " + call.count());
        }
    }

    private Value translate(Call call) {
        List<Value> nullable = call.arguments().stream()
                .filter(value -> value.type().isNullable())
                .toList();
        if (nulls == Nulls.SEEN || nullable.isEmpty()) {
            return body.apply(call);
        }
        if (nullable.stream().anyMatch(value -> value.is(Kind.NOTHING))) {
            return Literals.NULL;
        }
        Value result = body.apply(call.with(call.arguments().stream()
                .map(value -> value.as(value.type().bare()))
                .toList()));
        if (result.type().isComposite()) {
            throw call.error("gives " + result.type() + ", which cannot be NULL; put its Nullable arguments in ifNull");
        }
        SqlType type = Types.nullable(result.type());
        if (nulls == Nulls.PROPAGATED) {
            return result.as(type);
        }
        String guard = nullable.stream()
                .map(value -> value + " IS NOT NULL")
                .collect(Collectors.joining(" AND ", "CASE WHEN ", " THEN "));
        return result.test() == null
                ? Value.of(type, guard + result + " END")
                : Value.ofTest(guard + result.test() + " END").as(type);
    }

    private static boolean repeatsTooMuch(Call call, Value result) {
        return call.arguments().stream()
                .filter(value -> value.constant() == null)
                .map(Value::sql)
                .filter(sql -> sql.length() > LONG_SQL || isRandom(sql))
                .anyMatch(sql -> result.sql().indexOf(sql) != result.sql().lastIndexOf(sql));
    }

    /// Whether two mentions may differ in value.
    public static boolean isRandom(String sql) {
        return sql.contains("random()") || sql.contains("uuid()");
    }

    private Value withNamedArguments(Call call) {
        String variable = call.context().newName("v");
        Value packed = Literals.tuple(call.arguments());
        Value named = Value.of(packed.type(), variable);
        Value result = translate(call.with(IntStream.range(0, call.count())
                .mapToObj(i -> call.argument(i).constant() == null ? named.field(i) : call.argument(i))
                .toList()));
        return call.sql(result.type(), "list_transform([$1], lambda $2: $3)[1]", packed, variable, result);
    }
}
