package dev.millrace.sql.query;

import dev.millrace.core.error.Messages;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Context;
import dev.millrace.sql.function.Conversions;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.function.operator.Membership;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/// Translates one join.
final class Joining {
    private final Context context;
    private final boolean useNulls;
    private final From.Join join;
    private final Source left;
    private final Source right;
    private final boolean rightLeads;
    private final boolean filters;

    Joining(Queries queries, From.Join join, Source left, Source right) {
        this.context = queries.context();
        this.useNulls = queries.options().joinUseNulls();
        this.join = join;
        this.rightLeads = join.kind() == From.Kind.RIGHT;
        this.filters = join.strictness() == From.Strictness.SEMI || join.strictness() == From.Strictness.ANTI;
        this.left = rightLeads || join.kind() == From.Kind.FULL ? computed(left) : left;
        this.right = right;
    }

    /// Computes the columns of earlier joins now, so that all are NULL in an unmatched row.
    private Source computed(Source source) {
        if (source.tables() == 1) {
            return source;
        }
        var items = new StringJoiner(", ");
        List<Source.Member> members = new ArrayList<>();
        for (Source.Member member : source.members()) {
            String name = context.newName("e");
            items.add(member.value() + " AS " + name);
            members.add(member.with(Value.of(member.value().type(), name)));
        }
        return new Source(
                "(SELECT " + items + " FROM " + source.from() + ")", members, source.tables(), source.order());
    }

    Source source(Function<Source, Resolver> resolvers) {
        if (join.strictness() == From.Strictness.ANY || join.strictness() == From.Strictness.ASOF) {
            throw join.at()
                    .error(join.strictness()
                            + " JOIN is not supported; leave one row for each key with GROUP BY or "
                            + "LIMIT BY, and use a plain JOIN");
        }
        if (filters && join.kind() == From.Kind.FULL) {
            throw join.at().error("a " + join.strictness() + " JOIN is LEFT or RIGHT");
        }
        int tables = left.tables() + right.tables();
        List<Source.Member> leftMembers = new ArrayList<>(left.members());
        List<Source.Member> rightMembers = new ArrayList<>(right.members());
        List<Source.Member> members = new ArrayList<>();
        List<String> conditions = new ArrayList<>();
        if (join.on() != null) {
            var both = new Source(
                    "",
                    Stream.concat(leftMembers.stream(), rightMembers.stream()).toList(),
                    tables,
                    Plan.Order.ANY);
            Term on = resolvers.apply(both).resolve(join.on());
            if (join.kind() == From.Kind.FULL
                    && on.parts().stream().anyMatch(part -> part instanceof Term.Nested || part instanceof Term.In)) {
                throw join.on().at().error("a subquery in the ON of a FULL JOIN is not supported");
            }
            conditions.add(condition(on, join.on().at()));
        }
        for (String name : join.using()) {
            Source.Member leftKey = key(left, name);
            Source.Member rightKey = key(right, name);
            var call = new Call("USING", null, List.of(), join.at(), context);
            SqlType type =
                    new Conversions(context, join.at()).supertype(List.of(leftKey.value(), rightKey.value()), "USING");
            Value leftValue = call.cast(leftKey.value(), type.bare());
            Value rightValue = call.cast(rightKey.value(), type.bare());
            conditions.add(Membership.sameKey(call, leftValue, rightValue));
            boolean full = join.kind() == From.Kind.FULL;
            members.add(new Source.Member(
                    name,
                    full
                            ? call.sql(Types.nullableIf(useNulls, type), "coalesce($1, $2)", leftValue, rightValue)
                            : (rightLeads ? rightValue : leftValue).as(type)));
            leftMembers.set(
                    leftMembers.indexOf(leftKey),
                    leftKey.with(leftValue.as(type))
                            .with(rightLeads ? Source.Access.OTHER_KEY : Source.Access.LEADING_KEY));
            rightMembers.set(
                    rightMembers.indexOf(rightKey),
                    rightKey.with(rightValue.as(type)).with(Source.Access.OTHER_KEY));
        }
        leftMembers.forEach(
                member -> members.add(rightLeads || join.kind() == From.Kind.FULL ? optional(member) : member));
        rightMembers.forEach(member -> members.add(
                join.kind() == From.Kind.LEFT || join.kind() == From.Kind.FULL || (filters && !rightLeads)
                        ? optional(member)
                        : member));
        return new Source(from(conditions), members, tables, Plan.Order.ANY);
    }

    /// An equality between the two sides compares keys, which differs from `=` for floats.
    private String condition(Term on, Position at) {
        Evaluator evaluator = Evaluator.plain(context, Term.Read::value);
        String plain = evaluator.condition(on, "ON", at);
        if (!(on instanceof Term.Apply(String function, List<Term> operands, Term.Site site))) {
            return plain;
        }
        if (List.of("equals", "isNotDistinctFrom").contains(function)
                && (spans(operands, left, right) || spans(operands, right, left))) {
            Call call = evaluator.call(function, operands, site);
            return function.equals("equals")
                    ? Membership.sameKey(call, call.argument(0), call.argument(1))
                    : plain + Membership.andSameSigns(call, call.argument(0), call.argument(1));
        }
        if (!List.of("and", "or").contains(function)) {
            return plain;
        }
        Value[] tests = operands.stream()
                .map(operand -> Value.ofTest(condition(operand, at)))
                .toArray(Value[]::new);
        return new Call(function, null, List.of(), at, context)
                .invoke(function, tests)
                .condition();
    }

    private static boolean spans(List<Term> operands, Source first, Source second) {
        return readsOnly(operands.getFirst(), first) && readsOnly(operands.getLast(), second);
    }

    private static boolean readsOnly(Term term, Source side) {
        List<Value> read = term.parts().stream()
                .filter(Term.Read.class::isInstance)
                .map(part -> ((Term.Read) part).value())
                .toList();
        return !read.isEmpty()
                && side.members().stream().map(Source.Member::value).toList().containsAll(read);
    }

    private Source.Member key(Source side, String name) {
        Source.Member member = side.find(new Expr.Name(List.of(name), join.at()));
        if (member == null || Collections.frequency(join.using(), name) > 1) {
            throw join.at().error("the column " + Messages.quote(name) + " must be in both tables, and once in USING");
        }
        member.read(join.at());
        return member;
    }

    /// A column of a side for which a row may have no match.
    private Source.Member optional(Source.Member member) {
        Value value = member.value();
        SqlType type = useNulls && !value.type().isNullable() ? Types.nullable(value.type()) : value.type();
        if (filters) {
            return join.strictness() == From.Strictness.SEMI
                    ? member.withhold()
                    : member.with(Literals.defaultOf(type));
        }
        return member.with(
                type.isNullable()
                        ? value.as(type)
                        : Value.of(type, Sql.fill("coalesce($1, $2)", value, Literals.defaultOf(type))));
    }

    private String from(List<String> conditions) {
        if (join.kind() == From.Kind.CROSS) {
            return left.from() + " CROSS JOIN " + right.from();
        }
        String on = " ON " + String.join(" AND ", conditions);
        if (filters && rightLeads) {
            return right.from() + " " + join.strictness() + " JOIN " + left.from() + on;
        }
        return left.from() + " " + (filters ? join.strictness() : join.kind()) + " JOIN " + right.from() + on;
    }
}
