package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.MillraceException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Meter;
import dev.millrace.profile.log.QueryEntry;
import dev.millrace.profile.log.QueryLogs;
import dev.millrace.profile.sample.Sampler;
import dev.millrace.sql.format.SqlFormats;
import dev.millrace.sql.syntax.Command;
import dev.millrace.sql.syntax.Redactor;
import dev.millrace.sql.syntax.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/// Watches one statement, and adds it to the logs when closed.
final class QueryRecord implements AutoCloseable {
    private final QueryLogs logs;
    private final Command command;
    private final String queryId;
    private final JobContext context;
    private final @Nullable Sampler sampler;
    private final Instant start = Instant.now();
    private String exception = "";

    /// @param queryId null for a random one
    /// @param period between samples, if any are taken
    QueryRecord(
            QueryLogs logs, Command command, @Nullable String queryId, Optional<Duration> period, JobContext context) {
        this.logs = logs;
        this.command = command;
        this.queryId = queryId == null
                ? new UUID(
                                ThreadLocalRandom.current().nextLong(),
                                ThreadLocalRandom.current().nextLong())
                        .toString()
                : queryId;
        this.context = context;
        this.sampler = period.map(time -> Sampler.start(context, time)).orElse(null);
        if (sampler != null && queryId == null) {
            context.log().log(Log.Level.INFO, "Query id: " + this.queryId);
        }
    }

    void fail(RuntimeException failure) {
        exception = failure instanceof MillraceException
                ? requireNonNull(failure.getMessage())
                : failure.getClass().getName();
    }

    @Override
    public void close() {
        Meter meter = context.meter();
        var entry = new QueryEntry(
                queryId,
                Redactor.redact(command.text(), SqlFormats::isFormat),
                kind(),
                start,
                Duration.between(start, Instant.now()),
                meter.get(Meter.Count.ROWS_READ),
                meter.get(Meter.Count.BYTES_READ),
                meter.get(Meter.Count.ROWS_WRITTEN),
                meter.get(Meter.Count.BYTES_WRITTEN),
                exception);
        try (Sampler running = sampler) {
            logs.append(entry, running == null ? null : running.stop());
        } catch (JobException e) {
            context.log().log(
                    sampler == null ? Log.Level.DEBUG : Log.Level.WARN,
                    "The statement is not logged: " + e.getMessage());
        }
    }

    private String kind() {
        return switch (command.statement()) {
            case Statement.CreateTable _, Statement.CreateDatabase _ -> "Create";
            case Statement.DropTable _, Statement.DropDatabase _, Statement.Truncate _ -> "Drop";
            case Statement.SetSettings _ -> "Set";
            case Statement.ShowCreate _ -> "Show";
            case Statement.FlushLogs _ -> "System";
            case Statement other -> other.getClass().getSimpleName();
        };
    }
}
