package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.command.Millrace;
import dev.millrace.cli.command.SignalGuard;
import dev.millrace.cli.report.Terminal;
import java.io.PrintWriter;

/// Runs a command and exits with its status.
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(SignalGuard.run(() -> execute(arguments)));
    }

    /// Runs a command on the standard streams, and returns its exit status.
    public static int execute(String... arguments) {
        var out = new PrintWriter(System.out, true, UTF_8);
        var terminal = new Terminal(new PrintWriter(System.err, true, UTF_8), Boolean.getBoolean("millrace.terminal"));
        return Millrace.execute(out, terminal, arguments);
    }
}
