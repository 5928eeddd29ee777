package dev.millrace.sql.filter;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.job.Transform;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.query.Relation;
import dev.millrace.sql.query.RowPlan;
import dev.millrace.sql.query.RowTranslator;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Parser;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.table.Contents;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// `SELECT select WHERE where` as a step of a job. Rows keep their order. DuckDB is loaded only for a condition or a
/// computed column.
///
/// @param select null for all columns
/// @param now what `now()` gives, in every process that runs a part of the job
public record RowQuery(@Nullable Clause select, @Nullable Clause where, Instant now) implements Transform {
    /// Starts the name of a column that `*` leaves out. It is half a character, so no other name has it.
    private static final String HIDDEN = "\uD800";

    /// Some SQL of the user's.
    ///
    /// @param place starts each message about it, as `--where: ` does
    public record Clause(String text, String place) implements Serializable {
        private <T> T blame(Function<String, T> work) {
            try {
                return work.apply(text);
            } catch (UsageException e) {
                String message = requireNonNull(e.getMessage());
                throw new UsageException(
                        place + (text.strip().contains("\n") ? message : message.replaceFirst("^line 1, ", "")), e);
            } catch (StackOverflowError _) {
                throw new UsageException(place + "the expression is nested too deeply");
            }
        }
    }

    private record Now(long seconds, int nanos) {}

    /// Refuses faults of syntax, which need no columns to be found.
    public static RowQuery of(@Nullable Clause select, @Nullable Clause where) {
        var query = new RowQuery(select, where, Instant.now());
        var _ = query.over(null);
        return query;
    }

    /// The job that applies this query to a source.
    public Job job(Source source, Sink sink) {
        return new Job(new QueriedSource(source, this), List.of(this), sink);
    }

    /// The same as an ordinary query.
    public Query.Select over(@Nullable From rows) {
        return Query.Select.of(
                select == null ? Parser.items("*") : select.blame(Parser::items),
                rows,
                where == null ? List.of() : List.of(where.blame(Parser::expression)),
                List.of(),
                Position.NONE);
    }

    /// The same with the time of the job's first run, if it is resumed.
    RowQuery asFirstRun(JobContext context) {
        Now first = context.journal().recall("now", Now.class, () -> new Now(now.getEpochSecond(), now.getNano()));
        return new RowQuery(select, where, Instant.ofEpochSecond(first.seconds, first.nanos));
    }

    /// A field that a query reaches by its name only.
    static Field hidden(Field field) {
        return new Field(HIDDEN + field.name(), field.type(), field.nullable(), field.declared());
    }

    /// The columns as a query sees them.
    public static List<Relation.Column> columns(Schema input) {
        return input.fields().stream()
                .map(field -> {
                    boolean hidden = field.name().startsWith(HIDDEN);
                    String name = field.name().substring(hidden ? HIDDEN.length() : 0);
                    return new Relation.Column(name, Contents.typeOf(field), hidden, false);
                })
                .toList();
    }

    /// Throws a `UsageException` for whatever does not suit the columns, or needs other rows.
    public RowPlan plan(List<Relation.Column> columns) {
        Query.Select parsed = over(null);
        var translator = new RowTranslator(columns, parsed, now);
        requireNonNullElse(select, new Clause("*", "")).blame(_ -> translator.select(parsed.items()));
        if (where != null) {
            where.blame(_ -> translator.where(parsed.conditions().getFirst()));
        }
        return translator.plan();
    }

    @Override
    public Schema schema(Schema input) {
        return plan(columns(input)).schema(input);
    }

    @Override
    public Run start(Schema input, JobContext context) {
        return new RowRun(asFirstRun(context).plan(columns(input)), input, context);
    }
}
