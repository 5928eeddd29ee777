package dev.millrace.sql.query;

import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Window;
import dev.millrace.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An expression in which every name is resolved and every alias expanded. Equal terms have equal values.
sealed interface Term {
    /// Where and how a term was written, which plays no part in its equality.
    record Site(String name, Position at) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Site;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    /// The same in every row: a literal, or what a subquery gives.
    record Fixed(Value value) implements Term {}

    /// A column of the `FROM` clause.
    record Read(Value value, Source.@Nullable Origin origin, Site site) implements Term {}

    /// A subquery's value.
    ///
    /// @param outer the columns around it that it reads
    record Nested(Value value, List<Term> outer, Site site) implements Term {}

    /// `value IN (subquery)`.
    record In(Term value, String table, List<Value> columns, Site site) implements Term {}

    /// A parameter of a lambda.
    record Variable(String name) implements Term {}

    /// A lambda.
    record Abstraction(List<String> parameters, Term body, Site site) implements Term {}

    /// A call of a scalar function, or of `arrayJoin`.
    record Apply(String function, List<Term> arguments, Site site) implements Term {}

    /// `CAST`.
    record Convert(Term value, SqlType type, Site site) implements Term {}

    /// A call of an aggregate or window function.
    ///
    /// @param window null for an aggregate of groups
    record Summary(
            String function,
            List<Term> parameters,
            List<Term> arguments,
            @Nullable Span window,
            Site site) implements Term {}

    /// The rows of a window.
    record Span(List<Term> partition, List<Key> order, Window.Frame frame) {}

    /// One key of an `ORDER BY`.
    record Key(Term term, boolean descending, boolean nullsFirst) {}

    default List<Term> children() {
        return switch (this) {
            case Fixed _, Read _, Variable _ -> List.of();
            case Nested nested -> nested.outer;
            case In in -> List.of(in.value);
            case Abstraction lambda -> List.of(lambda.body);
            case Apply apply -> apply.arguments;
            case Convert convert -> List.of(convert.value);
            case Summary summary ->
                summary.window == null
                        ? summary.arguments
                        : Stream.of(
                                        summary.arguments,
                                        summary.window.partition,
                                        summary.window.order.stream()
                                                .map(Key::term)
                                                .toList())
                                .flatMap(List::stream)
                                .toList();
        };
    }

    /// This term and all within it.
    default List<Term> parts() {
        List<Term> parts = new ArrayList<>(List.of(this));
        for (int i = 0; i < parts.size(); i++) {
            parts.addAll(parts.get(i).children());
        }
        return parts;
    }

    default boolean variesByRow() {
        return this instanceof Read || isArrayJoin();
    }

    default boolean isArrayJoin() {
        return this instanceof Apply apply && apply.function.equals("arrayJoin");
    }
}
