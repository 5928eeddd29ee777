package dev.millrace.embulk.filter;

import dev.millrace.core.job.Transform;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.FilterPlugin;
import dev.millrace.embulk.plugin.Upstream;
import dev.millrace.formats.value.TimestampFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/// `filters: [{type: row}]`. Both of its notations become a condition in SQL.
final class RowFilter implements FilterPlugin {
    private enum Connective {
        AND,
        OR
    }

    private static final Map<String, String> OPERATORS = Map.ofEntries(
            Map.entry("==", "="),
            Map.entry("=", "="),
            Map.entry("!=", "!="),
            Map.entry("<", "<"),
            Map.entry("<=", "<="),
            Map.entry(">", ">"),
            Map.entry(">=", ">="),
            Map.entry("start_with", "START_WITH"),
            Map.entry("startsWith", "START_WITH"),
            Map.entry("end_with", "END_WITH"),
            Map.entry("endsWith", "END_WITH"),
            Map.entry("include", "INCLUDE"),
            Map.entry("contains", "INCLUDE"),
            Map.entry("IS NULL", "IS NULL"),
            Map.entry("IS NOT NULL", "IS NOT NULL"));

    @Override
    public Transform configure(Section options, Upstream rows) {
        Optional<Value> where = options.find("where");
        List<Value> conditions = options.list("conditions");
        Connective connective = options.choice("condition", Connective.AND);
        if (where.isPresent() != conditions.isEmpty()) {
            throw options.error("give either 'where' or 'conditions'");
        }
        options.differs(
                where.isPresent() ? "where" : "conditions",
                "compares numbers as doubles, and in 'where' overlooks that one is null",
                "compares exactly; a null passes only !=");
        var tests = new RowTests(rows.schema());
        String sql = where.isPresent()
                ? WhereParser.parse(where.get(), tests)
                : conditions.stream()
                        .map(entry -> condition(entry.section(), tests))
                        .collect(Collectors.joining(" " + connective + " "));
        return tests.keeping(SqlFilter.clause(sql, where.orElseGet(conditions::getFirst)));
    }

    private static String condition(Section entry, RowTests tests) {
        RowTests.Operand column = entry.requireName("column").parse(tests::column);
        String operator =
                entry.find("operator").map(value -> value.choice(OPERATORS)).orElse("=");
        TimestampFormat format = Typecast.USUAL.forColumn(entry).compile();
        String test;
        if (operator.startsWith("IS")) {
            entry.ignore("argument");
            test = tests.isNull(column, operator.contains("NOT"));
        } else {
            RowTests.Operand argument =
                    entry.require("argument").parse(text -> RowTests.Literal.of(text, column.type(), format));
            test = entry.check(() -> tests.compare(column, operator, argument));
        }
        return entry.flag("not", false) ? "(NOT " + test + ")" : test;
    }
}
