package dev.millrace.sql.query;

import dev.millrace.testkit.ClickHouse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A result as text, in which NULL is `\N`.
record Answer(List<String> names, List<String> types, List<List<String>> rows) {
    static final String NULL = "\\N";
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

    static Answer ofClickHouse(String sql) {
        List<List<String>> lines = Stream.of(
                        ClickHouse.query(sql, "TSVWithNamesAndTypes").split("\n", -1))
                .map(line -> List.of(line.split("\t", -1)))
                .toList();
        List<String> types = lines.get(1).stream().map(Answer::unescaped).toList();
        List<List<String>> rows = lines.subList(2, lines.size() - 1).stream()
                .map(cells -> IntStream.range(0, cells.size())
                        .mapToObj(i ->
                                types.get(i).matches("(?s)(Array|Tuple).*") ? cells.get(i) : unescaped(cells.get(i)))
                        .toList())
                .toList();
        return new Answer(lines.getFirst().stream().map(Answer::unescaped).toList(), types, rows);
    }

    private static String unescaped(String cell) {
        return cell.equals(NULL)
                ? cell
                : ESCAPE.matcher(cell).replaceAll(escape -> {
                    int control = "bfnrt0".indexOf(escape.group(1));
                    return Matcher.quoteReplacement(
                            control < 0 ? escape.group(1) : "\b\f\n\r\t\0".substring(control, control + 1));
                });
    }

    Answer sorted() {
        return new Answer(
                names,
                types,
                rows.stream().sorted(Comparator.comparing(List::toString)).toList());
    }

    String text() {
        return rows.stream().map(row -> String.join("; ", row)).collect(Collectors.joining(" | "));
    }

    /// How this differs from ClickHouse's answer, at most once for each column. LowCardinality makes no difference.
    List<String> differences(Answer expected, String marker) {
        if (names.size() != expected.names.size() || rows.size() != expected.rows.size()) {
            return List.of("gave " + names + " " + text() + ", not " + expected.names + " " + expected.text());
        }
        List<String> found = new ArrayList<>();
        if (marker.equals("+") && (rows.isEmpty() || rows.getFirst().contains("0"))) {
            found.add("finds nothing");
        }
        for (int i = 0; i < names.size(); i++) {
            int column = i;
            String name = expected.names.get(i);
            if (!marker.equals("*")
                    && !names.get(i).equals(name)
                    && !(expected.names.indexOf(name) < i && names.get(i).startsWith(name + "_"))) {
                found.add(name + " is named " + names.get(i));
            }
            if (!withoutLowCardinality(types.get(i)).equals(withoutLowCardinality(expected.types.get(i)))) {
                found.add(name + " is " + types.get(i) + ", not " + expected.types.get(i));
            }
            double tolerance = !marker.equals("~") || !types.get(i).matches("(Nullable\\()?Float.*")
                    ? 0
                    : types.get(i).contains("32") ? 1e-5 : 1e-12;
            IntStream.range(0, rows.size())
                    .filter(row -> !agree(
                            rows.get(row).get(column), expected.rows.get(row).get(column), tolerance))
                    .findFirst()
                    .ifPresent(row -> found.add(name + " in row " + (row + 1) + " is "
                            + rows.get(row).get(column) + ", not "
                            + expected.rows.get(row).get(column)));
        }
        return found;
    }

    private static String withoutLowCardinality(String type) {
        return type.replaceAll("LowCardinality\\((\\w+(?:\\([^()]*\\))?)\\)", "$1");
    }

    private static boolean agree(String ours, String theirs, double tolerance) {
        if (tolerance == 0 || !ours.matches("-?\\d.*") || !theirs.matches("-?\\d.*")) {
            return ours.equals(theirs);
        }
        double expected = Double.parseDouble(theirs);
        return Math.abs(Double.parseDouble(ours) - expected) <= tolerance * Math.max(1, Math.abs(expected));
    }
}
