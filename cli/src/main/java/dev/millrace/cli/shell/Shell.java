package dev.millrace.cli.shell;

import dev.millrace.cli.report.Terminal;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.MillraceException;
import dev.millrace.sql.Session;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.TerminalBuilder;

/// Reads statements from a terminal until the user leaves. Ctrl-C cancels the one that runs, or clears the line.
public final class Shell {
    static final Pattern FAREWELL = Pattern.compile("(?i)\\s*(exit|quit|\\\\q)\\s*;?\\s*");

    private final Session session;
    private final Path directory;
    private final Terminal messages;
    private final Predicate<String> cancel;

    /// @param directory that of the tables; the history is kept there once it exists
    /// @param cancel stops the statement that runs, for the given reason
    public Shell(Session session, Path directory, Terminal messages, Predicate<String> cancel) {
        this.session = session;
        this.directory = directory;
        this.messages = messages;
        this.cancel = cancel;
    }

    /// @param execute runs a text of statements
    public void run(Consumer<String> execute) {
        try (var terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .nativeSignals(true)
                .build()) {
            terminal.handle(Signal.INT, _ -> {
                var _ = cancel.test("cancelled");
            });
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .parser(new SqlLines())
                    .completer(new Words(session))
                    .history(new RedactingHistory(directory.resolve("history")))
                    .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P -> ")
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.CASE_INSENSITIVE, true)
                    .option(LineReader.Option.INSERT_TAB, true)
                    .build();
            messages.println("End a statement with ;. Tab completes, Ctrl-C cancels and Ctrl-D leaves.");
            for (String text = read(reader); !FAREWELL.matcher(text).matches(); text = read(reader)) {
                attempt(text, execute);
            }
        } catch (IOException e) {
            throw JobException.cannot("use the terminal", e);
        }
    }

    private static String read(LineReader reader) {
        try {
            return reader.readLine("millrace> ");
        } catch (UserInterruptException _) {
            return "";
        } catch (EndOfFileException _) {
            return "exit";
        }
    }

    private void attempt(String text, Consumer<String> execute) {
        try {
            execute.accept(text);
        } catch (MillraceException | InvalidPathException e) {
            messages.error(String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            messages.bug(e);
        }
    }
}
