package dev.millrace.sql.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.job.Projection;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.format.SqlFormats;
import dev.millrace.sql.query.QueryOptions;
import dev.millrace.sql.query.Relation;
import dev.millrace.sql.query.Translation;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.table.Contents;
import dev.millrace.sql.table.Keys;
import dev.millrace.sql.type.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Turns a query into a source of rows. One that only picks columns of files is a plain job, which needs no DuckDB.
final class Selection {
    private Selection() {}

    /// @param targets the columns that the result fills by position; null to keep its own
    static Source of(
            Query query, @Nullable List<Relation.Column> targets, QueryOptions.Composites composites, Scope scope) {
        Optional<ReadPlan> moved = move(query, targets, scope);
        if (moved.isPresent()) {
            ReadPlan plan = moved.get();
            return _ -> plan;
        }
        Translation translation = scope.translate(query, targets, composites);
        return scope.database()
                .query(translation.sql(), translation.schema(), scope.inputs(), translation.keepsOrder());
    }

    static QueryOptions.Composites composites(String format) {
        return SqlFormats.wantsJsonArrays(format) ? QueryOptions.Composites.JSON : QueryOptions.Composites.LITERAL;
    }

    /// `SELECT items FROM from ORDER BY keys`.
    static Query.Select select(List<Expr> items, @Nullable From from, List<Expr> keys, Position at) {
        return Query.Select.of(items, from, List.of(), keys, at);
    }

    static Query.Select all(From from) {
        return select(List.of(new Expr.Star(List.of(), List.of(), Position.NONE)), from, List.of(), Position.NONE);
    }

    static Expr name(String column) {
        return new Expr.Name(List.of(column), Position.NONE);
    }

    /// The plan of a query that only picks columns, if they need no conversion.
    static Optional<ReadPlan> move(Query query, @Nullable List<Relation.Column> targets, Scope scope) {
        if (!(query instanceof Query.Select select) || !onlyPicks(select)) {
            return Optional.empty();
        }
        Contents contents = scope.contents(requireNonNull(select.from()));
        ReadPlan plan = switch (contents) {
            case Contents.InFiles files -> files.plan(files.files());
            case Contents.Scanned scanned -> scanned.plan();
            case Contents.Stored _, Contents.Computed _ -> null;
        };
        List<Integer> picked = picked(select.items(), contents.columns());
        // A sink takes a job without inputs for one that has nothing new, and would leave its old rows.
        if (plan == null
                || plan.inputs().isEmpty()
                || picked.isEmpty()
                || picked.contains(-1)
                || Set.copyOf(picked).size() < picked.size()) {
            return Optional.empty();
        }
        List<Relation.Column> own = picked.stream().map(contents.columns()::get).toList();
        List<Relation.Column> wanted = requireNonNullElse(targets, own);
        if (wanted.size() != own.size()
                || !IntStream.range(0, own.size())
                        .allMatch(index ->
                                holds(wanted.get(index).type(), own.get(index).type()))) {
            return Optional.empty();
        }
        return Optional.of(new Projection(
                plan,
                picked,
                new Schema(wanted.stream()
                        .map(column -> column.type().field(column.name()))
                        .toList())));
    }

    private static boolean onlyPicks(Query.Select select) {

        boolean oneTable = select.from() instanceof From.Table || select.from() instanceof From.Function;
        return oneTable
                && select.equals(select(select.items(), select.from(), List.of(), select.at()))
                && select.items().stream()
                        .allMatch(item -> Keys.column(item).isPresent()
                                || (item instanceof Expr.Star star
                                        && star.qualifier().isEmpty()
                                        && star.except().isEmpty()));
    }

    /// The index of each column that the items name, or -1.
    private static List<Integer> picked(List<Expr> items, List<Relation.Column> columns) {
        List<String> names = columns.stream().map(Relation.Column::name).toList();
        return items.stream()
                .flatMap(item -> Keys.column(item)
                        .map(name -> Stream.of(names.indexOf(name)))
                        .orElseGet(() -> IntStream.range(0, names.size())
                                .filter(index -> !columns.get(index).hidden())
                                .boxed()))
                .toList();
    }

    private static boolean holds(SqlType target, SqlType source) {
        return !source.isComposite()
                && target.field("").type().equals(source.field("").type())
                && (target.isNullable() || !source.isNullable());
    }
}
