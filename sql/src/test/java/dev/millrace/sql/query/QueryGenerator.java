package dev.millrace.sql.query;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/// Makes up queries over the shared tables whose results are fixed and whose arithmetic cannot overflow.
final class QueryGenerator {
    private final Random random;
    private List<String> integers = List.of();

    QueryGenerator(long seed) {
        this.random = new Random(seed);
    }

    String query() {
        integers = List.of("u8", "i8", "i16", "u16", "n", "id");
        return switch (random.nextInt(6)) {
            case 0 ->
                fill("SELECT id, #, #, % FROM ints WHERE ? ORDER BY # " + direction() + ", id"
                        + pick("", " LIMIT 3", " LIMIT 2 OFFSET 1"));
            case 1 ->
                fill("SELECT # AS key, " + aggregate() + ", " + aggregate() + " FROM ints WHERE ? GROUP BY key"
                        + pick("", " HAVING count() > 1", " ORDER BY key " + direction()));
            case 2 -> fill("SELECT " + aggregate() + ", " + aggregate() + ", countIf(?) FROM ints WHERE ?");
            case 3 ->
                fill("SELECT id, " + aggregate() + " OVER (PARTITION BY ? ORDER BY # " + direction() + ", id" + frame()
                        + ") AS w FROM ints ORDER BY id");
            case 4 ->
                fill("SELECT DISTINCT * FROM (SELECT # - 1 AS x, % + 0 AS y FROM ints UNION ALL SELECT # - 1,"
                        + " % + 0 FROM ints WHERE # IN (SELECT k FROM lefts))");
            default -> join();
        };
    }

    private String join() {
        integers = List.of("l.k", "r.k", "l.nk", "r.nk");
        return fill("SELECT a, b, #, ? FROM lefts l " + pick("INNER", "LEFT", "RIGHT", "FULL") + " JOIN rights r ON "
                + pick("l.k = r.k", "l.nk = r.nk", "l.k = r.nk") + pick("", " WHERE ?")
                + pick("", " SETTINGS join_use_nulls = 1"));
    }

    /// Puts an integer for each `#`, a float for each `%` and a condition for each `?`.
    private String fill(String template) {
        return Pattern.compile("[#%?]").matcher(template).replaceAll(hole -> switch (hole.group()) {
            case "#" -> integer(2);
            case "%" -> "(" + integer(1) + " / " + integer(1) + ")";
            default -> condition(2);
        });
    }

    private String aggregate() {
        return pick(
                "sum(#)",
                "min(#)",
                "max(#)",
                "avg(#)",
                "count(#)",
                "uniqExact(#)",
                "sumIf(#, ?)",
                "maxIf(#, ?)",
                "sumOrNull(#)",
                "medianExact(#)");
    }

    private String direction() {
        return pick("ASC", "DESC") + pick("", " NULLS FIRST");
    }

    private String frame() {
        return pick(
                "", " ROWS BETWEEN 1 PRECEDING AND CURRENT ROW", " ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING");
    }

    private String integer(int depth) {
        if (depth == 0) {
            return integers.get(random.nextInt(integers.size()));
        }
        String left = integer(depth - 1);
        return switch (random.nextInt(7)) {
            case 0 -> "(" + left + pick(" + ", " - ") + integer(0) + ")";
            case 1 -> "(" + left + pick(" + ", " - ", " * ") + pick("2", "-3", "255", "-300") + ")";
            case 2 -> pick("modulo(", "intDiv(") + left + ", " + pick("2", "7", "100") + ")";
            case 3 -> "if(" + condition(depth - 1) + ", " + integer(0) + ", " + pick("NULL", "-1", integer(0)) + ")";
            case 4 -> "(CASE " + left + " WHEN 0 THEN -1 WHEN 7 THEN 1000 END)";
            default -> left;
        };
    }

    private String condition(int depth) {
        String value = integer(depth);
        return switch (random.nextInt(depth == 0 ? 4 : 7)) {
            case 0 -> "(" + value + pick(" = ", " != ", " < ", " >= ") + integer(0) + ")";
            case 1 -> "(" + value + pick(" > ", " <= ") + pick("0", "2.5", "-1", "300") + ")";
            case 2 -> "(" + value + pick(" IN ", " NOT IN ") + pick("(0, 7)", "(2, NULL, -1)") + ")";
            case 3 -> "(" + value + pick(" BETWEEN ", " NOT BETWEEN ") + "1 AND 200)";
            case 4 -> "(NOT " + condition(depth - 1) + ")";
            default -> "(" + condition(depth - 1) + pick(" AND ", " OR ") + condition(depth - 1) + ")";
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
