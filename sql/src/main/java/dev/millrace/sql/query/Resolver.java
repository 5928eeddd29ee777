package dev.millrace.sql.query;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.Messages;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.aggregate.Aggregate;
import dev.millrace.sql.function.aggregate.Over;
import dev.millrace.sql.function.aggregate.WindowFunctions;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.syntax.Window;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Resolves the names in the expressions of one `SELECT`. A name means a lambda's parameter, else an alias, else a
/// column, else a value of an outer `WITH`. Within its own expression, an alias's name means the column.
final class Resolver {
    private static final int MAX_DEPTH = 250;
    private static final int MAX_TERMS = 200_000;

    private final Subqueries subqueries;
    private final Scope scope;
    private final Aliases aliases;
    private final Map<String, Window> windows;
    private final Source source;
    private final Subqueries.@Nullable Outer outer;
    private final Deque<String> expanding = new ArrayDeque<>();
    private int depth;
    private int terms;

    /// @param outer the query around a subquery
    Resolver(
            Subqueries subqueries,
            Scope scope,
            Aliases aliases,
            Map<String, Window> windows,
            Source source,
            Subqueries.@Nullable Outer outer) {
        this.subqueries = subqueries;
        this.scope = scope;
        this.aliases = aliases;
        this.windows = windows;
        this.source = source;
        this.outer = outer;
    }

    Term resolve(Expr expr) {
        if (depth == 0) {
            terms = 0;
        }
        return resolve(expr, List.of());
    }

    static Term.Key key(Term term, Query.Order order) {
        return new Term.Key(term, order.descending(), Boolean.TRUE.equals(order.nullsFirst()));
    }

    private Term resolve(Expr expr, List<String> variables) {
        if (++depth > MAX_DEPTH || ++terms > MAX_TERMS) {
            throw expr.at()
                    .error("with its aliases written out, the expression is over " + MAX_DEPTH
                            + " levels deep or has over " + MAX_TERMS + " parts");
        }
        Term term = switch (expr) {
            case Expr.Null _ -> new Term.Fixed(Literals.NULL);
            case Expr.Bool bool -> new Term.Fixed(Literals.bool(bool.value()));
            case Expr.Whole whole -> new Term.Fixed(Literals.integer(whole.value()));
            case Expr.Real real -> new Term.Fixed(Literals.real(real.value(), real.text()));
            case Expr.Text text -> new Term.Fixed(Literals.string(text.value()));
            case Expr.Name name -> name(name, variables);
            case Expr.Star _ -> throw expr.at().error("* cannot stand here");
            case Expr.Call call -> call(call, variables);
            case Expr.Cast cast ->
                new Term.Convert(resolve(cast.value(), variables), cast.type(), new Term.Site("CAST", cast.at()));
            case Expr.Lambda lambda ->
                new Term.Abstraction(
                        lambda.parameters(),
                        resolve(
                                lambda.body(),
                                Stream.concat(variables.stream(), lambda.parameters().stream())
                                        .toList()),
                        new Term.Site("lambda", lambda.at()));
            case Expr.Aliased aliased ->
                variables.isEmpty() && !aliases.of(aliased.alias()).isEmpty()
                        ? expand(aliased.alias(), aliases.of(aliased.alias()), variables, aliased.at())
                        : resolve(aliased.value(), variables);
            case Expr.Subquery subquery -> subqueries.scalar(subquery, innerScope(), source);
        };
        depth--;
        return term;
    }

    private Scope innerScope() {
        return scope.without(expanding);
    }

    private Term name(Expr.Name name, List<String> variables) {
        Term term = lookUp(name, variables);
        if (term == null) {
            String written = String.join(".", name.parts());
            List<String> known = Stream.concat(
                            source.members().stream().map(Source.Member::name), aliases.names().stream())
                    .filter(other -> !other.equals(written))
                    .toList();
            throw name.at()
                    .error("there is no column or alias " + Messages.quote(written) + Messages.suggest(written, known));
        }
        return term;
    }

    private @Nullable Term lookUp(Expr.Name name, List<String> variables) {
        String written = String.join(".", name.parts());
        if (variables.contains(written)) {
            return new Term.Variable(written);
        }
        boolean own = written.equals(expanding.peek());
        if (!own && !aliases.of(written).isEmpty()) {
            return expand(written, aliases.of(written), variables, name.at());
        }
        Source.Member member = source.find(name);
        if (member != null) {
            return member.read(name.at());
        }
        Expr inherited = scope.values().get(written);
        if (!own && inherited != null) {
            return expand(written, List.of(inherited), variables, name.at());
        }
        return outer == null ? null : outer.read(name);
    }

    /// As in ClickHouse, an alias within a lambda sees its parameters.
    private Term expand(String alias, List<Expr> definitions, List<String> variables, Position at) {
        if (expanding.contains(alias)) {
            throw at.error("the alias " + Messages.quote(alias) + " is defined by way of itself; give it another name");
        }
        expanding.push(alias);
        Term term = resolve(definitions.getFirst(), variables);
        for (Expr other : definitions.subList(1, definitions.size())) {
            if (!resolve(other, variables).equals(term)) {
                throw other.at().error("the alias " + Messages.quote(alias) + " is given to different expressions");
            }
        }
        expanding.pop();
        return term;
    }

    private Term call(Expr.Call call, List<String> variables) {
        var site = new Term.Site(call.function(), call.at());
        Aggregate aggregate = Aggregate.named(call.function() + (call.distinct() ? "Distinct" : ""), call.at());
        String summary = aggregate != null ? aggregate.name() : WindowFunctions.named(call.function());
        if (summary != null) {
            return summary(call, summary, aggregate != null, site);
        }
        if (call.over() != null || call.distinct() || !call.parameters().isEmpty()) {
            throw call.at()
                    .error("the aggregate or window function " + Messages.quote(call.function())
                            + " is unknown or not supported" + Messages.suggest(call.function(), Aggregate.names()));
        }
        if (call.function().equalsIgnoreCase(GroupingSets.GROUPING)) {
            return new Term.Summary(GroupingSets.GROUPING, List.of(), all(call.arguments(), List.of()), null, site);
        }
        if (call.function().equals("exists")
                && call.arguments().size() == 1
                && call.arguments().getFirst() instanceof Expr.Subquery subquery) {
            return subqueries.exists(subquery, innerScope(), source);
        }
        Query set = List.of("in", "notIn").contains(call.function())
                        && call.arguments().size() == 2
                ? queryOf(call.arguments().getLast(), variables)
                : null;
        if (set != null) {
            Term in = subqueries.in(resolve(call.arguments().getFirst(), variables), set, innerScope(), source, site);
            return call.function().equals("in") ? in : new Term.Apply("not", List.of(in), site);
        }
        String function = call.function().equals("arrayJoin")
                ? call.function()
                : Translator.LIBRARY.require(call.function(), call.at()).name();
        return new Term.Apply(function, all(call.arguments(), variables), site);
    }

    private Term summary(Expr.Call call, String function, boolean aggregates, Term.Site site) {
        if (!aggregates
                && (call.over() == null || call.distinct() || !call.parameters().isEmpty())) {
            throw call.at().error(call.function() + " needs OVER, and takes neither DISTINCT nor parameters");
        }
        boolean countsRows = function.startsWith("count") && !call.distinct();
        List<Expr> arguments = call.arguments().stream()
                .filter(argument -> !(countsRows && argument instanceof Expr.Star))
                .toList();
        return new Term.Summary(
                function,
                all(call.parameters(), List.of()),
                all(arguments, List.of()),
                call.over() == null ? null : span(call.over(), call.at()),
                site);
    }

    /// The query that the right side of `IN` stands for, if it is a subquery or a table.
    private @Nullable Query queryOf(Expr set, List<String> variables) {
        if (set instanceof Expr.Name name && name.parts().size() <= 2) {
            return lookUp(name, variables) == null ? Subqueries.wholeTable(name) : null;
        }
        return set instanceof Expr.Subquery subquery ? subquery.query() : null;
    }

    private List<Term> all(List<Expr> exprs, List<String> variables) {
        List<Term> resolved = new ArrayList<>();
        for (Expr expr : exprs) {
            if (expr instanceof Expr.Star star) {
                source.expand(star).forEach(member -> resolved.add(member.read(star.at())));
            } else {
                resolved.add(resolve(expr, variables));
            }
        }
        return resolved;
    }

    private Term.Span span(Window written, Position at) {
        Window window = written;
        for (int steps = 0; window.base() != null; steps++) {
            Window base = windows.get(window.base());
            if (base == null || steps > windows.size()) {
                throw at.error("the window " + Messages.quote(window.base()) + " is not defined");
            }
            if (!window.partitionBy().isEmpty()
                    || (!window.orderBy().isEmpty() && !base.orderBy().isEmpty())
                    || (window.frame() != null && base.frame() != null)) {
                throw at.error("a window can add only an ORDER BY or a frame that " + Messages.quote(window.base())
                        + " lacks");
            }
            window = new Window(
                    base.base(),
                    base.partitionBy(),
                    window.orderBy().isEmpty() ? base.orderBy() : window.orderBy(),
                    window.frame() == null ? base.frame() : window.frame());
        }
        return new Term.Span(
                all(window.partitionBy(), List.of()),
                window.orderBy().stream()
                        .map(order -> key(resolve(order.key()), order))
                        .toList(),
                requireNonNullElse(window.frame(), Over.DEFAULT_FRAME));
    }
}
