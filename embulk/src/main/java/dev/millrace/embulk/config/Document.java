package dev.millrace.embulk.config;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// One config file while it is being read. A key is known if some reader asks for it, so no list of keys is kept in
/// step with the code that uses them.
public final class Document {
    private final List<Section> sections = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    private final Set<Difference> differences = new LinkedHashSet<>();

    private Document() {}

    /// What a reader made of a file, and what the user should hear about it.
    public record Result<T>(T value, List<String> warnings, List<Difference> differences) {}

    /// Gives the top level of the config to `reader`, then refuses any key that it did not ask for.
    public static <T> Result<T> read(ConfigTree tree, Function<Section, T> reader) {
        var document = new Document();
        T value = reader.apply(new Value(document, new Place(tree, tree.root(), ""), tree.root()).section());
        document.sections.forEach(Section::refuseUnknownKeys);
        return new Result<>(value, List.copyOf(document.warnings), List.copyOf(document.differences));
    }

    /// Reads a config, or a file that one names. Throws a [UsageException] if it cannot.
    public static String text(Path file) {
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new UsageException(file + " is not UTF-8 text", e);
        } catch (IOException e) {
            throw new UsageException(
                    requireNonNull(JobException.cannot("read " + file, e).getMessage()), e);
        }
    }

    void opened(Section section) {
        sections.add(section);
    }

    void note(Difference difference) {
        differences.add(difference);
    }

    void warn(String message) {
        warnings.add(message);
    }
}
