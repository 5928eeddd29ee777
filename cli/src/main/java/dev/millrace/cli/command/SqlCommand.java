package dev.millrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.report.Summary;
import dev.millrace.cli.report.Terminal;
import dev.millrace.cli.shell.Shell;
import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.sql.Session;
import dev.millrace.sql.syntax.Parser;
import dev.millrace.sql.syntax.Statement;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import java.util.function.Supplier;

/// `millrace sql`.
final class SqlCommand implements Command {
    private final Arguments arguments = new Arguments(
            "sql",
            "Runs ClickHouse's SQL. Without STATEMENTS it reads them from stdin, or is a shell on a terminal.",
            "  millrace sql \"SELECT country, count() FROM s3('s3://lake/day-*.csv.gz') GROUP BY country\"",
            "  millrace sql --path /var/lib/millrace < nightly.sql");
    private final Supplier<Optional<String>> statements =
            arguments.optionalPositional("STATEMENTS", "One or more, with ; between them.");
    private final Supplier<Optional<String>> format = arguments.option(
            "--format NAME", String.class, "Of results (default: TabSeparated; PrettyCompact in the shell).");
    private final Supplier<Optional<String>> queryId = arguments.option(
            "--query-id ID", String.class, "Samples the statements into system.trace_log under this name.");
    private final CatalogOption catalog = new CatalogOption(arguments);
    private final JobOptions options = new JobOptions(arguments);

    @Override
    public Arguments arguments() {
        return arguments;
    }

    @Override
    public void run(Terminal terminal) {
        try (var session = new Session(catalog.directory())) {
            if (statements.get().isEmpty()) {
                session.reserveStandardInput();
            }
            if (statements.get().isEmpty() && StandardStreams.areTerminal()) {
                new Shell(session, catalog.directory(), terminal, options::cancel)
                        .run(text -> run(text, true, session, terminal));
            } else {
                run(statements.get().orElseGet(SqlCommand::readInput), false, session, terminal);
            }
        }
    }

    /// A fault of syntax anywhere keeps all the statements from running. Any other failure stops those after it.
    private void run(String text, boolean interactive, Session session, Terminal terminal) {
        for (var command : Parser.script(text)) {
            Statement statement = command.statement();
            boolean loads = statement instanceof Statement.Insert
                    || command.outfile() != null
                    || (statement instanceof Statement.CreateTable create && create.query() != null);
            String usual = !interactive
                    ? "TabSeparated"
                    : statement instanceof Statement.ShowCreate || statement instanceof Statement.Explain
                            ? "TabSeparatedRaw"
                            : "PrettyCompact";
            Receipt receipt = options.run(
                    () -> Session.redact(command.text()),
                    context -> session.run(
                            command, format.get().orElse(usual), queryId.get().orElse(null), context),
                    resources -> session.resources(command, resources),
                    terminal,
                    loads && !interactive);
            if (interactive) {
                terminal.println(Summary.headline(receipt));
            }
        }
    }

    private static String readInput() {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(System.in.readAllBytes()))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new UsageException("the statements are not UTF-8 text", e);
        } catch (IOException e) {
            throw JobException.cannot("read the statements", e);
        }
    }
}
