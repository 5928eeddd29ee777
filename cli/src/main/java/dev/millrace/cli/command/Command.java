package dev.millrace.cli.command;

import dev.millrace.cli.report.Terminal;

/// One verb of the command line.
interface Command {
    Arguments arguments();

    /// Called after the arguments have been parsed.
    void run(Terminal terminal);
}
