package dev.millrace.sql;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.MillraceException;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.sql.syntax.Command;
import dev.millrace.sql.syntax.Parser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/// Runs statements as separate processes would: each call has a session of its own on one directory.
abstract class SessionTest {
    @TempDir
    Path directory;

    Receipt receipt;

    Path catalog() {
        return directory.resolve("catalog");
    }

    /// Returns what the statements print. `$DIR` in them stands for the test's directory.
    String sql(String text) {
        return sql(text, null);
    }

    String sql(String text, String queryId) {
        var printed = new StringBuilder();
        try (var session = new Session(catalog())) {
            for (Command command : Parser.script(expand(text))) {
                Path result = directory.resolve("result");
                boolean prints = command.outfile() == null
                        && command.text().matches("(?is)(SELECT|WITH|SHOW|DESC|EXPLAIN|EXISTS).*");
                Command redirected = !prints
                        ? command
                        : new Command(
                                command.statement(),
                                command.settings(),
                                command.format(),
                                new Command.Outfile(result.toString(), WriteMode.REPLACE, null),
                                command.text());
                try (var context = new JobContext(session.resources(command, Resources.defaults()), Log.NONE)) {
                    receipt = session.run(redirected, "TSV", queryId, context);
                }
                printed.append(prints && !"Null".equals(command.format()) ? Files.readString(result) : "");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return printed.toString();
    }

    String expand(String text) {
        return text.replace("$DIR", directory.toString());
    }

    String error(String text) {
        return assertThrows(MillraceException.class, () -> sql(text)).getMessage();
    }

    void write(String name, String text) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        Files.writeString(directory.resolve(name), text);
    }

    String read(String name) throws IOException {
        return Files.readString(directory.resolve(name));
    }

    /// Every file in the catalog's directory.
    List<Path> catalogFiles() throws IOException {
        try (Stream<Path> paths = Files.walk(catalog())) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
