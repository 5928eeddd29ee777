package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/// Runs filters between a CSV file and JSON lines.
abstract class FilterTest extends WorkspaceTest {
    private String input = "";

    /// @param brief as for [#columns]
    /// @param rows with `;` between values, no quotes, and timestamps as `2020-01-02T03:04:05.6`
    void given(String brief, String... rows) {
        work.write("in.csv", String.join("\n", rows) + "\n");
        input = fromCsv(
                "delimiter: ';', quote: null, escape: null, default_timestamp_format: '%FT%T.%N', " + columns(brief));
    }

    String config(String filters) {
        return input + "filters:\n" + ("- " + filters).indent(2) + TO_JSON;
    }

    /// The rows that come out, with `'` for `"`.
    List<String> rows(String filters) {
        work.run(config(filters));
        return work.text("out/rows").replace('"', '\'').lines().toList();
    }

    /// The fault of the first filter, without the file's name and the line.
    String fault(String filters) {
        String message = work.configError(config(filters));
        assertThat(message).startsWith("job.yml, line 3: filters[0]");
        return message.substring("job.yml, line 3: filters[0]".length());
    }
}
