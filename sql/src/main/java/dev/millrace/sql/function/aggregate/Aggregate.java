package dev.millrace.sql.function.aggregate;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Definition;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An aggregate function with its combinators `-If`, `-OrNull` and `-Distinct`.
public final class Aggregate {
    private static final List<String> COMBINATORS = List.of("If", "OrNull", "Distinct");
    /// These give other answers than the exact function even for a few rows.
    private static final Set<String> APPROXIMATE = Set.of("quantileTDigest", "quantileTiming");

    private final Fold fold;
    private final Set<String> combinators;

    private Aggregate(Fold fold, Set<String> combinators) {
        this.fold = fold;
        this.combinators = combinators;
    }

    /// Returns null for the name of no aggregate function, and throws for an approximate one.
    public static @Nullable Aggregate named(String name, Position at) {
        Set<String> combinators = new TreeSet<>();
        String rest = name;
        for (String suffix = suffixOf(rest); suffix != null && combinators.add(suffix); suffix = suffixOf(rest)) {
            rest = rest.substring(0, rest.length() - suffix.length());
        }
        if (APPROXIMATE.contains(rest)) {
            throw at.error("the approximate function " + name + " is not supported; use quantileExact"
                    + name.substring(rest.length()));
        }
        Fold fold = Fold.named(rest);
        return fold == null ? null : new Aggregate(fold, combinators);
    }

    private static @Nullable String suffixOf(String name) {
        for (String combinator : COMBINATORS) {
            if (name.endsWith(combinator)) {
                return combinator;
            }
        }
        return null;
    }

    public static List<String> names() {
        return Stream.of(Fold.values()).flatMap(fold -> fold.names().stream()).toList();
    }

    /// The one spelling for all that mean this function.
    public String name() {
        return fold.names().getFirst() + String.join("", combinators);
    }

    /// Aggregates the rows of each group.
    ///
    /// @param mayBeEmpty whether a group may have no rows
    /// @param sequence gives an `ORDER BY` clause for the order in which rows arrive, or nothing
    public Value overGroups(Call call, List<Value> parameters, boolean mayBeEmpty, Supplier<String> sequence) {
        return apply(call, parameters, "", mayBeEmpty, sequence);
    }

    public Value overWindow(Call call, List<Value> parameters, Over over) {
        return apply(call, parameters, over.framed(), true, () -> "");
    }

    private Value apply(
            Call written, List<Value> parameters, String over, boolean mayBeEmpty, Supplier<String> sequence) {
        List<Value> arguments = new ArrayList<>(written.arguments());
        List<String> filters = new ArrayList<>();
        if (combinators.contains("If")) {
            Definition.checkCount(written, 1, Library.MANY);
            filters.add(written.condition(written.count() - 1));
            arguments.removeLast();
        }
        List<Value> nullable =
                arguments.stream().filter(value -> value.type().isNullable()).toList();
        nullable.forEach(value -> filters.add(value + " IS NOT NULL"));
        Call call = written.with(
                arguments.stream().map(value -> value.as(value.type().bare())).toList());
        fold.check(call, call.with(parameters));
        var rows = new Folding(call, call.with(parameters), combinators.contains("Distinct"), filters, over, sequence);
        if (!fold.isCount() && arguments.stream().anyMatch(value -> value.is(Kind.NOTHING))) {
            return Value.of(Types.NULL, rows.fold("min", Literals.NULL));
        }
        Value result = fold.apply(rows);
        boolean orNull = combinators.contains("OrNull");
        if (orNull && result.type().isComposite()) {
            throw call.error("gives " + result.type() + ", which cannot be NULL");
        }
        if (orNull
                || (!nullable.isEmpty() && !fold.isNeverNull() && !result.type().isComposite())) {
            return call.sql(Types.nullable(result.type()), fold.isCount() ? "nullif($1, 0)" : "$1", result);
        }
        if (!nullable.isEmpty() && result.is(Kind.TUPLE)) {
            return call.sql(
                    result.type(),
                    "coalesce($1, $2)",
                    result,
                    Sql.failure(call.name() + " found no row, and its tuple cannot be NULL"));
        }
        return fold.isCount() || (!mayBeEmpty && filters.isEmpty())
                ? result
                : call.sql(result.type(), "coalesce($1, $2)", result, fold.ofNothing(result.type()));
    }
}
