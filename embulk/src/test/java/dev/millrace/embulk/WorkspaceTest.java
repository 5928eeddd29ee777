package dev.millrace.embulk;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/// Gives each test a workspace of its own.
abstract class WorkspaceTest {
    /// One file of JSON lines, which shows types and nulls as they are.
    static final String TO_JSON = """
            out: {type: file, path_prefix: $DIR/out/rows, sequence_format: '', file_ext: '', formatter: {type: jsonl}}
            """;

    Workspace work;

    @BeforeEach
    void makeWorkspace(@TempDir Path directory) {
        work = new Workspace(directory);
    }

    /// Spells `a:long b:string` as the option `columns`.
    static String columns(String brief) {
        return Stream.of(brief.split(" "))
                .map(column -> "{name: " + column.replace(":", ", type: ") + "}")
                .collect(Collectors.joining(", ", "columns: [", "]"));
    }

    /// Reads `in.csv` with the given parser options.
    static String fromCsv(String parserOptions) {
        return "in: {type: file, path_prefix: $DIR/in.csv, parser: {type: csv, " + parserOptions + "}}\n";
    }
}
