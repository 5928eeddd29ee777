package dev.millrace.sql;

import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Input;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Resources;
import dev.millrace.profile.log.QueryLogs;
import dev.millrace.profile.sample.Sampler;
import dev.millrace.sql.catalog.Catalog;
import dev.millrace.sql.duck.Database;
import dev.millrace.sql.format.SqlFormats;
import dev.millrace.sql.query.Translator;
import dev.millrace.sql.run.Scope;
import dev.millrace.sql.run.StandardInput;
import dev.millrace.sql.run.Statements;
import dev.millrace.sql.settings.Option;
import dev.millrace.sql.settings.Settings;
import dev.millrace.sql.syntax.Command;
import dev.millrace.sql.syntax.Quoting;
import dev.millrace.sql.syntax.Redactor;
import dev.millrace.sql.syntax.Setting;
import dev.millrace.sql.syntax.Statement;
import dev.millrace.sql.syntax.TableId;
import dev.millrace.sql.table.TableFunctions;
import dev.millrace.sql.table.Tables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Runs statements one after another, and keeps their settings and their database. For one thread.
public final class Session implements AutoCloseable {
    private final Path directory;
    private final Catalog catalog;
    private final QueryLogs logs;
    private final StandardInput input = new StandardInput();
    private Settings settings = Settings.DEFAULT;
    private String currentDatabase = Catalog.DEFAULT_DATABASE;
    private @Nullable Database database;

    /// @param directory where tables and logs are kept; it is made only when a table or a profile is
    public Session(Path directory) {
        this.directory = directory;
        this.catalog = new Catalog(directory);
        this.logs = new QueryLogs(directory.resolve("logs"));
    }

    /// Says that the statements come from standard input, so that none reads rows from there.
    public void reserveStandardInput() {
        input.holdStatements();
    }

    /// The text without its secrets, for anything that is kept or shown.
    public static String redact(String text) {
        return Redactor.redact(text, SqlFormats::isFormat);
    }

    /// What the statement's context should have, given its settings.
    public Resources resources(Command command, Resources usual) {
        return settings.with(command.settings()).applyTo(usual);
    }

    /// @param format of a result whose statement names none
    /// @param queryId turns sampling on, and names the statement in the logs
    public Receipt run(Command command, String format, @Nullable String queryId, JobContext context) {
        Settings own = settings.with(command.settings());
        Optional<Duration> period =
                own.samplingPeriod().or(() -> Optional.ofNullable(queryId).map(_ -> Sampler.DEFAULT_PERIOD));
        boolean logged = period.isPresent() || (own.isOn(Option.LOG_QUERIES) && Files.isDirectory(directory));
        try (var record = logged ? new QueryRecord(logs, command, queryId, period, context) : null;
                Scope scope = scope(command.settings(), context)) {
            try {
                Receipt receipt = timed(() -> new Statements(command, format, scope).run(), scope, context);
                remember(command.statement());
                return receipt;
            } catch (RuntimeException e) {
                Optional.ofNullable(record).ifPresent(failed -> failed.fail(e));
                throw e;
            }
        }
    }

    private void remember(Statement statement) {
        if (statement instanceof Statement.SetSettings set) {
            settings = settings.with(set.settings());
        } else if (statement instanceof Statement.Use use) {
            currentDatabase = use.database();
        }
    }

    /// Runs what [Transfers] offers.
    public Receipt transfer(Function<Scope, Receipt> work, JobContext context) {
        try (Scope scope = scope(List.of(), context)) {
            return timed(() -> Optional.of(work.apply(scope)), scope, context);
        }
    }

    /// The receipt's time includes the listing and the translation.
    private static Receipt timed(Supplier<Optional<Receipt>> work, Scope scope, JobContext context) {
        long startNanos = System.nanoTime();
        try {
            List<Input> inputs = work.get().map(Receipt::inputs).orElse(List.of());
            Rejects.of(context).publishWith(scope::countFilteredRows); // Unless a commit has.
            return Receipt.of(inputs, context.meter(), System.nanoTime() - startNanos);
        } catch (StackOverflowError _) {
            throw new UsageException("the statement is nested too deeply");
        }
    }

    /// The names of tables and their columns, functions and settings, for completion.
    public Stream<String> vocabulary() {
        Stream<String> own = catalog.tables(currentDatabase).stream()
                .flatMap(name -> catalog.find(new TableId(currentDatabase, name)).stream())
                .flatMap(table -> Stream.concat(
                        Stream.of(table.id().table()), table.columns().stream().map(Statement.ColumnDefinition::name)))
                .map(Quoting::name);
        return Stream.of(
                        own,
                        TableFunctions.NAMES.stream(),
                        Translator.functionNames().stream(),
                        SqlFormats.names().stream(),
                        settings.values().keySet().stream())
                .flatMap(names -> names);
    }

    private Scope scope(List<Setting> own, JobContext context) {
        return new Scope(new Tables(catalog, logs, currentDatabase), settings, own, this::database, input, context);
    }

    private Database database() {
        if (database == null) {
            database = Database.open(catalog.dataDirectory());
        }
        return database;
    }

    @Override
    public void close() {
        if (database != null) {
            database.close();
        }
    }
}
