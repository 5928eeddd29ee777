package dev.millrace.sql.query;

import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.syntax.TableId;
import dev.millrace.sql.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Translates the queries within the expressions of one `SELECT`. Each is computed once, however often it is mentioned.
final class Subqueries {
    /// The rows around a subquery.
    ///
    /// @param read collects the columns that the subquery reads
    record Outer(Source source, List<Term> read) {
        @Nullable
        Term read(Expr.Name name) {
            Source.Member member = source.find(name);
            if (member == null) {
                return null;
            }
            read.add(member.read(name.at()));
            return new Term.Nested(member.value(), List.of(), new Term.Site(member.name(), name.at()));
        }
    }

    private record Stored(String table, List<Value> columns) {}

    private final Queries queries;
    private final Map<Query, Stored> stored = new HashMap<>();

    Subqueries(Queries queries) {
        this.queries = queries;
    }

    private Stored store(Query query, Scope scope, Source around) {
        return stored.computeIfAbsent(query, _ -> {
            var outer = new Outer(around, new ArrayList<>());
            Plan plan = queries.plan(query, scope, outer);
            if (!outer.read.isEmpty()) {
                throw query.at()
                        .error("a subquery that reads the outer query's columns is supported only in EXISTS; "
                                + "join with a grouped subquery instead");
            }
            return new Stored(queries.store(plan.sql()), plan.columns());
        });
    }

    Term scalar(Expr.Subquery subquery, Scope scope, Source around) {
        Stored rows = store(subquery.query(), scope, around);
        Value row = rows.columns.size() == 1 ? rows.columns.getFirst() : Literals.tuple(rows.columns);
        String sql = "(SELECT " + row + " FROM " + rows.table + ")";
        if (row.type().isComposite()) {
            sql = "coalesce(" + sql + ", "
                    + Sql.failure("a subquery gave no row, and its " + row.type() + " cannot be NULL") + ")";
        }
        return new Term.Nested(
                Value.of(Types.nullable(row.type()), sql), List.of(), new Term.Site("a subquery", subquery.at()));
    }

    Term in(Term value, Query set, Scope scope, Source around, Term.Site site) {
        Stored rows = store(set, scope, around);
        return new Term.In(value, rows.table, rows.columns, new Term.Site("IN with a subquery", site.at()));
    }

    Term exists(Expr.Subquery subquery, Scope scope, Source around) {
        var outer = new Outer(around, new ArrayList<>());
        Plan plan = queries.plan(subquery.query(), scope, outer);
        String rows = outer.read.isEmpty()
                ? "SELECT 1 FROM " + queries.store("SELECT 1 FROM (" + plan.sql() + ") LIMIT 1")
                : plan.sql();
        return new Term.Nested(
                Value.ofTest("EXISTS (" + rows + ")"), List.copyOf(outer.read), new Term.Site("EXISTS", subquery.at()));
    }

    /// `SELECT * FROM name`.
    static Query wholeTable(Expr.Name name) {
        var table = new From.Table(
                new TableId(
                        name.parts().size() == 2 ? name.parts().getFirst() : null,
                        name.parts().getLast()),
                null,
                name.at());
        return Query.Select.of(
                List.of(new Expr.Star(List.of(), List.of(), name.at())), table, List.of(), List.of(), name.at());
    }
}
