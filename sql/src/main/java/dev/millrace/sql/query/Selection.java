package dev.millrace.sql.query;

import static java.util.Objects.requireNonNull;

import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Query;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Translates one `SELECT`.
final class Selection {
    /// The selected columns, with each `*` written out.
    record Items(List<Term> terms, List<String> names) {
        static Items of(List<Expr> written, Source source, Resolver resolver, Aliases aliases) {
            var labels = new Labels(source, aliases);
            var items = new Items(new ArrayList<>(), new ArrayList<>());
            for (Expr item : written) {
                if (item instanceof Expr.Star star) {
                    for (Source.Member member : source.expand(star)) {
                        items.terms.add(member.read(star.at()));
                        items.names.add(labels.of(member));
                    }
                } else {
                    items.terms.add(resolver.resolve(item));
                    items.names.add(labels.of(item));
                }
            }
            if (items.terms.isEmpty()) {
                throw written.getFirst().at().error("EXCEPT leaves no column to select");
            }
            return items;
        }
    }

    private final Queries queries;
    private final Query.Select select;
    private final Source source;
    private final Resolver resolver;
    private final Steps steps;
    private final List<Term> items;
    private final List<String> names;

    /// @param outer the query around a subquery
    Selection(Queries queries, Query.Select select, Scope around, Subqueries.@Nullable Outer outer) {
        this.queries = queries;
        this.select = select;
        Scope scope = around.with(select.with());
        var aliases = new Aliases(select);
        var subqueries = new Subqueries(queries);
        Function<Source, Resolver> resolvers =
                rows -> new Resolver(subqueries, scope, aliases, select.windows(), rows, outer);
        this.source = new Sources(queries, scope, aliases, resolvers).of(select.from());
        this.resolver = resolvers.apply(source);
        this.steps = new Steps(queries.context(), source);
        Items selected = Items.of(select.items(), source, resolver, aliases);
        this.items = selected.terms;
        this.names = selected.names;
    }

    Plan plan() {
        select.conditions().forEach(this::where);
        Term having = select.having() == null ? null : resolver.resolve(select.having());
        Term qualify = select.qualify() == null ? null : resolver.resolve(select.qualify());
        List<Term.Key> order = select.orderBy().stream()
                .flatMap(key -> keys(key.key()).map(term -> Resolver.key(term, key)))
                .toList();
        List<Term> limitKeys = select.limitBy() == null
                ? List.of()
                : select.limitBy().keys().stream().flatMap(this::keys).toList();
        List<Term> lateKeys = Stream.concat(order.stream().map(Term.Key::term), limitKeys.stream())
                .toList();
        List<Term.Summary> summaries = Stream.of(
                        items.stream(), Stream.ofNullable(having), Stream.ofNullable(qualify), lateKeys.stream())
                .flatMap(terms -> terms)
                .flatMap(term -> term.parts().stream())
                .filter(Term.Summary.class::isInstance)
                .map(Term.Summary.class::cast)
                .distinct()
                .toList();

        group(summaries.stream().filter(summary -> summary.window() == null).toList());
        if (having != null) {
            steps.filter(having, "HAVING", requireNonNull(select.having()).at());
        }
        steps.addWindows(
                summaries.stream().filter(summary -> summary.window() != null).toList());
        if (qualify != null) {
            steps.filter(qualify, "QUALIFY", requireNonNull(select.qualify()).at());
        }
        return finish(order, limitKeys, items.containsAll(lateKeys));
    }

    private void where(Expr written) {
        Term condition = resolver.resolve(written);
        steps.filter(condition, "WHERE", written.at());
        queries.objectFilters().learn(condition);
        queries.valueRanges().learn(source, condition);
    }

    /// What a key of `GROUP BY`, `ORDER BY` or `LIMIT BY` stands for. A number is the position of an item.
    private Stream<Term> keys(Expr key) {
        if (key instanceof Expr.Whole(BigInteger position, Position at)) {
            if (position.signum() == 0 || position.abs().compareTo(BigInteger.valueOf(items.size())) > 0) {
                throw at.error("there is no column " + position + " among the " + items.size() + " selected");
            }
            return Stream.of(
                    items.get(position.signum() > 0 ? position.intValue() - 1 : items.size() + position.intValue()));
        }
        return key instanceof Expr.Star ? items.stream() : Stream.of(resolver.resolve(key));
    }

    private void group(List<Term.Summary> aggregates) {
        Stream<Term> written = select.grouping() == Query.Grouping.ALL
                ? items.stream().flatMap(Selection::unaggregated)
                : select.groupBy().stream().flatMap(this::keys);
        List<List<Term>> keys = written.map(key ->
                        key instanceof Term.Apply apply && apply.function().equals("tuple")
                                ? apply.arguments()
                                : List.of(key))
                .toList();
        if (!keys.isEmpty() || !aggregates.isEmpty()) {
            steps.group(GroupingSets.of(select.grouping(), keys, select.at()), aggregates);
        }
    }

    /// The largest parts of a term that read columns and hold no aggregate.
    private static Stream<Term> unaggregated(Term term) {
        List<Term> parts = term.parts();
        if (term instanceof Term.Abstraction || parts.stream().anyMatch(Term.Summary.class::isInstance)) {
            boolean closed = term instanceof Term.Abstraction
                    || (term instanceof Term.Summary summary && summary.window() == null);
            return closed ? Stream.of() : term.children().stream().flatMap(Selection::unaggregated);
        }
        return parts.stream().anyMatch(Term::variesByRow) ? Stream.of(term) : Stream.of();
    }

    /// `DISTINCT` and `LIMIT BY` keep the rows that come first in the query's order, or else in its source's.
    private Plan finish(List<Term.Key> order, List<Term> limitKeys, boolean keysAreSelected) {
        // This comes first because arrayJoin multiplies the rows.
        List<Value> values = steps.evaluator().values(items);
        List<String> inherited =
                order.isEmpty() && (select.distinct() || select.limitBy() != null) ? steps.sequence() : List.of();
        if (select.distinct() && keysAreSelected && inherited.isEmpty()) {
            steps.group(GroupingSets.plain(items.stream().distinct().toList()), List.of());
            values = steps.evaluator().values(items);
        } else if (select.distinct()) {
            steps.limitBy(items, order.isEmpty() ? inherited : steps.sortKeys(order), new Query.Limit(1L, 0));
        }
        List<String> sortKeys = order.isEmpty() ? inherited : steps.sortKeys(order);
        if (select.limitBy() != null) {
            steps.limitBy(limitKeys, sortKeys, select.limitBy().limit());
        }
        Query.Limit limit = select.limit();
        Plan.Order result = sortKeys.isEmpty() ? steps.order() : Plan.Order.SORTED;
        if (result == Plan.Order.KEPT && !limit.equals(Query.Limit.NONE)) {
            queries.noteLimitInSourceOrder();
        }
        String sql = steps.select(Plan.items(values))
                + (sortKeys.isEmpty() ? "" : " ORDER BY " + Sql.list(sortKeys))
                + (limit.count() == null ? "" : " LIMIT " + limit.count())
                + (limit.offset() == 0 ? "" : " OFFSET " + limit.offset());
        return new Plan(sql, names, Plan.typesOf(values), result);
    }
}
