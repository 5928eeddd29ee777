package dev.millrace.sql.query;

import static java.util.Objects.requireNonNull;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Context;
import dev.millrace.sql.function.Conversions;
import dev.millrace.sql.function.Definition;
import dev.millrace.sql.function.Lambda;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.function.operator.Membership;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Turns terms into typed SQL, for the rows at some point of a query.
final class Evaluator {
    /// The rows.
    interface Rows {
        /// The value that the rows already have for a term, or null.
        @Nullable
        Value known(Term term);

        Value read(Term.Read column);

        /// Adds a column to the rows, and returns it.
        Value keep(Term term, Value value);
    }

    private final Context context;
    private final Rows rows;
    private final Map<String, Value> variables;

    Evaluator(Context context, Rows rows) {
        this(context, rows, Map.of());
    }

    private Evaluator(Context context, Rows rows, Map<String, Value> variables) {
        this.context = context;
        this.rows = rows;
        this.variables = variables;
    }

    /// For a place where no column can be added to the rows.
    static Evaluator plain(Context context, Function<Term.Read, Value> columns) {
        return new Evaluator(context, new Rows() {
            @Override
            public @Nullable Value known(Term term) {
                if (term.isArrayJoin()) {
                    throw ((Term.Apply) term).site().at().error("arrayJoin cannot stand here");
                }
                return null;
            }

            @Override
            public Value read(Term.Read column) {
                return columns.apply(column);
            }

            @Override
            public Value keep(Term term, Value value) {
                return value;
            }
        });
    }

    List<Value> values(List<Term> terms) {
        return terms.stream().map(this::value).toList();
    }

    /// A BOOLEAN.
    ///
    /// @param clause where it stands
    String condition(Term term, String clause, Position at) {
        Value value = value(term);
        if (!value.is(Kind.INTEGER, Kind.FLOAT, Kind.NOTHING)) {
            throw at.error("the condition of " + clause + " must be a number, not " + value.type());
        }
        return value.condition();
    }

    Value value(Term term) {
        Value known = rows.known(term);
        return known != null
                ? known
                : switch (term) {
                    case Term.Fixed fixed -> fixed.value();
                    case Term.Read column -> rows.read(column);
                    case Term.Variable variable -> requireNonNull(variables.get(variable.name()));
                    case Term.Nested nested -> nested(nested);
                    case Term.In in -> in(in);
                    case Term.Apply apply -> apply(apply);
                    case Term.Convert convert ->
                        new Conversions(context, convert.site().at()).cast(value(convert.value()), convert.type());
                    case Term.Abstraction lambda ->
                        throw lambda.site()
                                .at()
                                .error("a lambda can only be the first argument of a function such as arrayMap");
                    case Term.Summary summary ->
                        throw summary.site()
                                .at()
                                .error(
                                        summary.window() == null
                                                ? "the aggregate function "
                                                        + summary.site().name()
                                                        + " cannot stand in WHERE, GROUP BY, FROM or another "
                                                        + "aggregate function"
                                                : "the window function "
                                                        + summary.site().name()
                                                        + " can only stand in SELECT, QUALIFY and ORDER BY, "
                                                        + "outside other such functions");
                };
    }

    private Value nested(Term.Nested nested) {
        for (Term column : nested.outer()) {
            if (!value(column).equals(((Term.Read) column).value())) {
                throw nested.site()
                        .at()
                        .error("a subquery that reads the outer query's columns is not supported after grouping");
            }
        }
        return variables.isEmpty() ? nested.value() : outsideLambda(nested, nested.site());
    }

    private Value in(Term.In in) {
        return variables.isEmpty()
                ? Membership.inTable(call("in", List.of(in.value()), in.site()), in.table(), in.columns())
                : outsideLambda(in, in.site());
    }

    /// DuckDB allows neither subqueries nor `unnest` within a lambda, so they become columns.
    private Value outsideLambda(Term term, Term.Site site) {
        if (term.parts().stream()
                .anyMatch(part -> part instanceof Term.Variable variable && variables.containsKey(variable.name()))) {
            throw site.at().error(site.name() + " is not supported here for a lambda's parameter");
        }
        return rows.keep(term, new Evaluator(context, rows).value(term));
    }

    /// A call without a lambda.
    Call call(String function, List<Term> arguments, Term.Site site) {
        return new Call(function, null, values(arguments), site.at(), context);
    }

    private Value apply(Term.Apply apply) {
        List<Term> arguments = apply.arguments();
        if (apply.isArrayJoin()) {
            return variables.isEmpty() ? arrayJoin(apply) : outsideLambda(apply, apply.site());
        }
        Lambda lambda = !arguments.isEmpty() && arguments.getFirst() instanceof Term.Abstraction written
                ? parameters -> body(written, parameters)
                : null;
        List<Value> values = values(lambda == null ? arguments : arguments.subList(1, arguments.size()));
        Value result = context.library()
                .apply(new Call(apply.function(), lambda, values, apply.site().at(), context));
        // All mentions of a random function have one value in a row.
        return variables.isEmpty() && result.constant() == null && Definition.isRandom(result.sql())
                ? rows.keep(apply, result)
                : result;
    }

    private Value arrayJoin(Term.Apply apply) {
        Call call = call(apply.function(), apply.arguments(), apply.site());
        Definition.checkCount(call, 1, 1);
        Value array = call.argument(0, Kind.ARRAY);
        return rows.keep(apply, call.sql(Types.item(array.type()), "unnest($1)", array));
    }

    private Value body(Term.Abstraction lambda, List<Value> parameters) {
        if (parameters.size() != lambda.parameters().size()) {
            throw lambda.site()
                    .at()
                    .error("the lambda must have as many parameters as it is given values: " + parameters.size());
        }
        Map<String, Value> inner = new HashMap<>(variables);
        for (int i = 0; i < parameters.size(); i++) {
            inner.put(lambda.parameters().get(i), parameters.get(i));
        }
        Value body = new Evaluator(context, rows, inner).value(lambda.body());
        return body.as(Types.plain(body.type()));
    }
}
