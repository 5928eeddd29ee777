package dev.millrace.embulk.config;

import dev.millrace.core.error.UsageException;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/// Parses YAML into nodes whose scalars are still text.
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

    static Node parse(String text, String file) {
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new FailsafeSchema())
                .setMaxAliasesForCollections(MAX_ALIASES)
                .setAllowNonScalarKeys(true)
                .build();
        try {
            return new Compose(settings).composeString(text).orElseThrow(() -> new UsageException(file + " is empty"));
        } catch (MarkedYamlEngineException e) {
            throw syntaxError(e, file);
        } catch (ReaderException e) {
            long line = 1
                    + text.codePoints()
                            .takeWhile(c -> c != e.getCodePoint())
                            .filter(c -> c == '\n')
                            .count();
            throw new UsageException(file + ", line " + line + ": not valid YAML; it holds a control character");
        } catch (YamlEngineException | IllegalArgumentException | StackOverflowError _) {
            throw new UsageException(file + ": not valid YAML, or too large or too deeply nested for a config");
        }
    }

    private static UsageException syntaxError(MarkedYamlEngineException fault, String file) {
        String wording = fault.getContext() + " " + fault.getProblem();
        // The parser notices these only where the next token, or the file, ends.
        boolean noticedLate = wording.contains("quoted scalar") || wording.contains("simple key");
        String place = (noticedLate ? fault.getContextMark() : fault.getProblemMark())
                .map(mark -> ", line " + (mark.getLine() + 1) + ", column " + (mark.getColumn() + 1))
                .orElse("");
        String hint = HINTS.stream()
                .filter(entry -> wording.contains(entry.getKey()))
                .map(entry -> "; " + entry.getValue())
                .findFirst()
                .orElse("");
        return new UsageException(file + place + ": not valid YAML" + hint);
    }
}
