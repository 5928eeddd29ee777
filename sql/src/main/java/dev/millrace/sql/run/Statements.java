package dev.millrace.sql.run;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.ExistsException;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Locations;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.Codec;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.sql.catalog.Definition;
import dev.millrace.sql.format.FormatSettings;
import dev.millrace.sql.format.SqlFormats;
import dev.millrace.sql.query.QueryOptions;
import dev.millrace.sql.syntax.Command;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Parser;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.syntax.Statement;
import dev.millrace.sql.syntax.TableId;
import dev.millrace.sql.table.Tables;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Runs one statement within its scope.
public final class Statements {
    private final Command command;
    private final String usualFormat;
    private final Scope scope;

    /// @param usualFormat of a result whose statement names none
    public Statements(Command command, String usualFormat, Scope scope) {
        this.command = command;
        this.usualFormat = usualFormat;
        this.scope = scope;
    }

    /// Returns nothing if no rows have moved. `SET` and `USE` are only checked: they are the session's to apply.
    public Optional<Receipt> run() {
        Tables tables = scope.tables();
        return switch (command.statement()) {
            case Statement.Select(Query query) ->
                answer(() -> Selection.of(query, null, Selection.composites(format()), scope));
            case Statement.Describe(From rows) -> answer(() -> Reports.describe(rows, scope));
            case Statement.Show show -> answer(() -> Reports.show(show, scope));
            case Statement.ShowCreate(From.Table table) -> answer(() -> Reports.showCreate(tables.definition(table)));
            case Statement.Explain(Statement inner) -> answer(() -> Reports.explain(inner, scope));
            case Statement.Exists(TableId table) ->
                answer(() -> Selection.of(
                        Parser.query("SELECT " + (tables.find(table).isPresent() ? 1 : 0) + " AS result"),
                        null,
                        QueryOptions.Composites.LITERAL,
                        scope));
            case Statement.Insert insert -> change(() -> Optional.of(Insertion.run(insert, scope)));
            case Statement.CreateTable create -> change(() -> Definitions.create(create, scope));
            default -> change(this::administer);
        };
    }

    private Optional<Receipt> administer() {
        Tables tables = scope.tables();
        switch (command.statement()) {
            case Statement.DropTable(From.Table table, boolean ifExists) ->
                existing(table, ifExists).ifPresent(tables.catalog()::drop);
            case Statement.Truncate(From.Table table, boolean ifExists) ->
                existing(table, ifExists).ifPresent(found -> Definitions.truncate(found, scope));
            case Statement.CreateDatabase(String name, Statement.IfExists ifExists) -> {
                if (!tables.catalog().databases().contains(name)) {
                    tables.catalog().createDatabase(name);
                } else if (ifExists == Statement.IfExists.FAIL) {
                    throw new JobException("the database " + Messages.quote(name) + " already exists");
                }
            }
            case Statement.DropDatabase(String name, boolean ifExists) -> {
                if (!ifExists || tables.catalog().databases().contains(name)) {
                    tables.catalog().requireDatabase(name);
                    tables.catalog().dropDatabase(name);
                }
            }
            case Statement.Use(String name) -> tables.catalog().requireDatabase(name);
            default -> {} // Logs are written as each statement ends, so there is nothing to flush.
        }
        return Optional.empty();
    }

    private Optional<Definition> existing(From.Table table, boolean ifExists) {
        return ifExists
                ? scope.tables().find(table.name())
                : Optional.of(scope.tables().definition(table));
    }

    private Optional<Receipt> change(Supplier<Optional<Receipt>> work) {
        if (command.outfile() != null) {
            throw new UsageException("INTO OUTFILE is for a statement that gives rows");
        }
        return work.get();
    }

    /// The destination is checked before the rows are looked for.
    private Optional<Receipt> answer(Supplier<Source> rows) {
        Command.Outfile file =
                requireNonNullElse(command.outfile(), new Command.Outfile(StandardStreams.KEY, WriteMode.CREATE, null));
        FormatSettings settings = scope.settings().formats();
        List<Codec> codecs =
                SqlFormats.codecs(requireNonNullElse(file.compression(), SqlFormats.AUTO), file.path(), settings);
        Sink sink = SqlFormats.sink(format(), Locations.parse(file.path()), file.mode(), codecs, settings);
        try {
            return Optional.of(Engine.run(new Job(rows.get(), List.of(), sink), scope.context()));
        } catch (ExistsException e) {
            throw e.advising("add TRUNCATE after its name to replace it, or APPEND to add to it");
        }
    }

    /// A file takes the format of its name, and never one that is meant for a terminal.
    private String format() {
        if (command.format() != null) {
            return command.format();
        }
        return command.outfile() == null
                ? usualFormat
                : SqlFormats.formatOfKey(command.outfile().path()).orElse("TabSeparated");
    }
}
