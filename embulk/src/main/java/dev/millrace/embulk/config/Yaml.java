package dev.millrace.embulk.config;

import dev.millrace.core.error.UsageException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/// Parses and prints YAML as nodes whose scalars are still text.
final class Yaml {
    /// Aliases are never expanded, so many of them cost nothing.
    private static final int MAX_ALIASES = 1_000_000;

    /// The parser's messages quote the input, which may be a secret. They only choose among these.
    private static final List<Map.Entry<String, String>> HINTS = List.of(
            Map.entry("TAB", "indent with spaces, not tabs"),
            Map.entry("cannot start any token", "a value that starts with this character needs quotes"),
            Map.entry("undefined alias", "no anchor has this name; a value that starts with * needs quotes"),
            Map.entry("escape", "unknown escape in double quotes; use single quotes"),
            Map.entry("quoted scalar", "a quote is not closed"),
            Map.entry("mapping values", "check the indentation; a value that holds ': ' needs quotes"),
            Map.entry("simple key", "a key lacks its ':'"),
            Map.entry("single document", "a config is one document, and a second starts here"),
            Map.entry("flow", "a bracket or a comma is missing"),
            Map.entry("block", "check the indentation and the quotes"));

    private Yaml() {}

    static Node parse(ConfigText source) {
        String file = source.file();
        LoadSettings settings = LoadSettings.builder()
                .setLabel(file)
                .setSchema(new FailsafeSchema())
                .setMaxAliasesForCollections(MAX_ALIASES)
                .setAllowNonScalarKeys(true)
                .build();
        try {
            return new Compose(settings)
                    .composeString(source.yaml())
                    .orElseThrow(() -> new UsageException(file + " is empty"));
        } catch (MarkedYamlEngineException e) {
            throw syntaxError(e, source);
        } catch (ReaderException e) {
            int[] before = source.yaml()
                    .codePoints()
                    .takeWhile(c -> c != e.getCodePoint())
                    .toArray();
            ConfigText.Span at = source.origin(before.length, (int)
                    IntStream.of(before).filter(c -> c == '\n').count());
            throw new UsageException(
                    at.file() + ", line " + at.line() + ": not valid YAML; it holds a control character");
        } catch (YamlEngineException | IllegalArgumentException | StackOverflowError _) {
            throw new UsageException(file + ": not valid YAML, or too large or too deeply nested for a config");
        }
    }

    /// Each scalar keeps its quotes or the lack of them, and so its meaning.
    static String print(Node root) {
        DumpSettings settings = DumpSettings.builder()
                .setSchema(new FailsafeSchema())
                .setSplitLines(false)
                .build();
        return new Present(settings)
                .emitToString(new Serialize(settings).serializeOne(root).iterator());
    }

    private static String describe(Mark mark, ConfigText source) {
        ConfigText.Span at = source.origin(mark.getIndex(), mark.getLine());
        String within = at.filledIn() ? ", in what the template filled in" : "";
        return at.file() + ", line " + at.line()
                + (source.spans().isEmpty() ? ", column " + (mark.getColumn() + 1) : within);
    }

    private static UsageException syntaxError(MarkedYamlEngineException fault, ConfigText source) {
        String wording = fault.getContext() + " " + fault.getProblem();
        // The parser notices these only where the next token, or the file, ends.
        boolean noticedLate = wording.contains("quoted scalar") || wording.contains("simple key");
        String place = (noticedLate ? fault.getContextMark() : fault.getProblemMark())
                .map(mark -> describe(mark, source))
                .orElse(source.file());
        String hint = HINTS.stream()
                .filter(entry -> wording.contains(entry.getKey()))
                .map(entry -> "; " + entry.getValue())
                .findFirst()
                .orElse("");
        return new UsageException(place + ": not valid YAML" + hint);
    }
}
