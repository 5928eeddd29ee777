package dev.millrace.sql.query;

import dev.millrace.sql.function.Context;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Mapping;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.TableId;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Translates the `FROM` clause of one `SELECT`.
final class Sources {
    private final Queries queries;
    private final Context context;
    private final Scope scope;
    private final Aliases aliases;
    private final Function<Source, Resolver> resolvers;

    Sources(Queries queries, Scope scope, Aliases aliases, Function<Source, Resolver> resolvers) {
        this.queries = queries;
        this.context = queries.context();
        this.scope = scope;
        this.aliases = aliases;
        this.resolvers = resolvers;
    }

    Source of(@Nullable From from) {
        return switch (from) {
            case null ->
                of(
                        new Plan(
                                "SELECT " + Literals.integer(0),
                                List.of("dummy"),
                                List.of(SqlType.UINT8),
                                Plan.Order.KEPT),
                        List.of());
            case From.Table table -> table(table);
            case From.Function function ->
                of(queries.relations().function(function.call()), named(function.alias()), Plan.Order.KEPT);
            case From.Derived derived -> of(queries.plan(derived.query(), scope), named(derived.alias()));
            case From.Join join -> new Joining(queries, join, of(join.left()), of(join.right())).source(resolvers);
            case From.ArrayJoin join -> arrayJoin(join, of(join.rows()));
        };
    }

    private static List<String> named(@Nullable String alias) {
        return alias == null ? List.of() : List.of(alias);
    }

    private Source table(From.Table table) {
        TableId id = table.name().orIn(context.database());
        List<String> qualifiers = Stream.concat(
                        named(table.alias()).stream(), Stream.of(id.table(), id.database() + "." + id.table()))
                .toList();
        Scope.Table named = table.name().database() == null ? scope.tables().get(id.table()) : null;
        return named == null
                ? of(queries.relations().table(table), qualifiers, Plan.Order.KEPT)
                : of(queries.plan(named.query(), named.scope()), qualifiers);
    }

    private Source of(Plan plan, List<String> qualifiers) {
        List<Relation.Column> columns = IntStream.range(0, plan.names().size())
                .mapToObj(i ->
                        new Relation.Column(plan.names().get(i), plan.types().get(i), false, false))
                .toList();
        return of(new Relation("(" + plan.sql() + ")", columns), qualifiers, plan.order());
    }

    private Source of(Relation relation, List<String> qualifiers, Plan.Order order) {
        String table = context.newName("t");
        List<Source.Member> members = new ArrayList<>();
        for (Relation.Column column : relation.columns()) {
            int index = members.size();
            members.add(Source.Member.of(relation, index, qualifiers, Value.of(column.type(), table + "_" + index)));
        }
        var rows = new Source(
                relation.from() + " AS " + table + "("
                        + Sql.list(members.stream().map(Source.Member::value).toList()) + ")",
                members,
                1,
                order);
        return queries.valueRanges().register(rows, relation);
    }

    /// An array with an alias adds a column. One without stands for its items from here on.
    private Source arrayJoin(From.ArrayJoin join, Source rows) {
        Resolver resolver = resolvers.apply(rows);
        Evaluator evaluator = Evaluator.plain(context, Term.Read::value);
        List<Value> arrays = new ArrayList<>();
        for (Expr written : join.arrays()) {
            arrays.add(evaluator.value(resolver.resolve(written)));
            if (!arrays.getLast().is(Kind.ARRAY)) {
                throw written.at()
                        .error("ARRAY JOIN needs an array, not "
                                + arrays.getLast().type());
            }
        }
        Value all = arrays.size() == 1 ? arrays.getFirst() : Mapping.zip(arrays, "ARRAY JOIN");
        Value item = Value.of(Types.item(all.type()), context.newName("e"));
        String list = join.left()
                ? Sql.fill("CASE WHEN len($1) = 0 THEN [$2] ELSE $1 END", all, Literals.defaultOf(item.type()))
                : all.sql();
        List<Source.Member> members = new ArrayList<>(rows.members());
        for (int i = 0; i < arrays.size(); i++) {
            Value value = arrays.size() == 1 ? item : item.field(i);
            Expr written = join.arrays().get(i);
            Source.Member column = written instanceof Expr.Name name ? rows.find(name) : null;
            if (written instanceof Expr.Aliased aliased
                    && aliases.of(aliased.alias()).isEmpty()) {
                members.addFirst(new Source.Member(aliased.alias(), value).with(Source.Access.HIDDEN));
            } else if (column != null && aliases.of(column.name()).isEmpty()) {
                members.replaceAll(member -> member.equals(column) ? member.with(value) : member);
            } else {
                throw written.at().error("give this array of ARRAY JOIN an alias of its own");
            }
        }
        return new Source(
                "(SELECT *, unnest(" + list + ") AS " + item + " FROM " + rows.from() + ")",
                members,
                rows.tables(),
                rows.order());
    }
}
