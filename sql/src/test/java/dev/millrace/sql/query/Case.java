package dev.millrace.sql.query;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// One query of a file in `differential/`. A case is a line and the indented lines after it:
///
/// | Case | Meaning |
/// | --- | --- |
/// | `SELECT ...`, `WITH ...` | Both engines give the same names, types and values. |
/// | `1 + 2 FROM t` | The same; `SELECT` may be left out. |
/// | `~ ...` | Floats need only agree to 12 digits, and Float32 to 5. |
/// | `* ...` | Names are not compared. |
/// | `+ ...` | There must be rows, and no zero in the first. |
/// | `! text ! ...` | We refuse it, with the text in the message. |
/// | `= a; b \| c; d = ...` | We give these rows, whatever ClickHouse does. |
/// | `TABLE t (a UInt8) VALUES (1), (2)`, `TABLE t AS SELECT ...` | Makes a table in both. All files see `tables.sql`.
/// |
///
/// Rows must come in the same order if the query ends in `ORDER BY`. It may end in `SETTINGS join_use_nulls = 1`.
record Case(String marker, String argument, String sql) {
    private static final Pattern MARKED = Pattern.compile("(?:([~*+]) |([!=]) (.*?) \\2 )?(.*)", Pattern.DOTALL);
    private static final Pattern WHOLE = Pattern.compile("(SELECT|WITH|TABLE|\\(SELECT)\\b.*", Pattern.DOTALL);

    static Case of(String text) {
        Matcher parts = MARKED.matcher(text);
        assertThat(parts.matches()).isTrue();
        String sql = parts.group(4).strip();
        return new Case(
                requireNonNullElse(parts.group(1), requireNonNullElse(parts.group(2), "")),
                requireNonNullElse(parts.group(3), ""),
                WHOLE.matcher(sql).matches() ? sql : "SELECT " + sql);
    }

    static List<Case> read(Path file) throws IOException {
        return Stream.of(Files.readString(file).split("\n(?! )", -1))
                .filter(text -> !text.isBlank() && !text.startsWith("--"))
                .map(Case::of)
                .toList();
    }
}
