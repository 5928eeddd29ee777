package dev.millrace.cli.command;

import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Field;
import dev.millrace.sql.Session;
import dev.millrace.sql.filter.RowQuery;
import dev.millrace.sql.run.Scope;
import dev.millrace.sql.run.Transfers;
import dev.millrace.sql.syntax.Parser;
import dev.millrace.sql.syntax.TableId;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// `copy` from or to `table:NAME`.
final class TableCopy {
    private static final String SCHEME = "table:";

    private TableCopy() {}

    static boolean isTable(String location) {
        return location.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
    }

    /// @param source asked for only if `from` is no table
    /// @param sink asked for only if `to` is none
    static Function<JobContext, Receipt> of(
            String from,
            String to,
            @Nullable RowQuery query,
            WriteMode mode,
            Supplier<Source> source,
            Supplier<Sink> sink,
            Path directory) {
        Function<Scope, Receipt> work;
        if (!isTable(to)) {
            Sink target = sink.get();
            work = scope -> Transfers.export(id(from), query, target, scope);
        } else if (isTable(from)) {
            work = scope -> Transfers.load(id(from), query, id(to), mode, scope);
        } else {
            Source rows = source.get();
            work = scope -> Transfers.load(rows, query, id(to), mode, scope);
        }
        return context -> {
            try (var session = new Session(directory)) {
                return session.transfer(work, context);
            }
        };
    }

    static Optional<List<Field>> columns(String location, Path directory) {
        return Transfers.columns(id(location), directory);
    }

    private static TableId id(String location) {
        try {
            return Parser.tableId(location.substring(SCHEME.length()));
        } catch (UsageException e) {
            throw new UsageException("a table is named as in table:orders, table:sales.orders or table:`any name`", e);
        }
    }
}
