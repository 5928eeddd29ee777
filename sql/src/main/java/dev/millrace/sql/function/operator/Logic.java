package dev.millrace.sql.function.operator;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Conditions, with NULL for "unknown", and the choices that they make.
final class Logic {
    private Logic() {}

    static void define(Library library) {
        library.define("and", 2, Library.MANY, call -> joined(call, "AND", "FALSE"))
                .seesNulls()
                .lazy();
        library.define("or", 2, Library.MANY, call -> joined(call, "OR", "TRUE"))
                .seesNulls()
                .lazy();
        library.define(
                        "xor",
                        2,
                        Library.MANY,
                        call -> truth(
                                call,
                                conditions(call)
                                        .reduce((a, b) -> "(" + a + " <> " + b + ")")
                                        .orElseThrow()))
                .strict();
        library.define("not", 1, call -> truth(call, "NOT " + call.condition(0)))
                .strict()
                .anyCase();
        library.define("if", 3, Logic::multiIf).seesNulls().lazy().anyCase();
        library.define("transform", 4, Logic::transform).seesNulls();
        library.define("multiIf", 3, Library.MANY, Logic::multiIf).seesNulls().lazy();
        library.define("caseWithExpression", 4, Library.MANY, Logic::caseWithExpression)
                .seesNulls()
                .lazy();
    }

    /// Looks a value up in one literal array, and gives the item in the same place of another.
    private static Value transform(Call call) {
        if (!(call.argument(1, Kind.ARRAY).constant() instanceof List<?> from)
                || !(call.argument(2, Kind.ARRAY).constant() instanceof List<?> to)
                || from.size() != to.size()
                || from.isEmpty()) {
            throw call.error("takes two array literals of one length");
        }
        List<Value> cases = new ArrayList<>(List.of(call.argument(0)));
        for (int i = 0; i < from.size(); i++) {
            cases.add((Value) from.get(i));
            cases.add((Value) to.get(i));
        }
        cases.add(call.argument(3));
        return caseWithExpression(call.with(cases));
    }

    private static Stream<String> conditions(Call call) {
        return IntStream.range(0, call.count()).mapToObj(call::condition);
    }

    /// DuckDB may compute the conditions in any order, so one that checks its values sees only the rows still
    /// undecided.
    private static Value joined(Call call, String operator, String decided) {
        String separator = " " + operator + " ";
        List<String> tests = new ArrayList<>();
        conditions(call).forEach(test -> {
            boolean guarded = !tests.isEmpty() && Sql.mayFail(test);
            tests.add(
                    guarded
                            ? Sql.fill(
                                    "CASE WHEN ($1) IS NOT $2 THEN $3 END",
                                    earlier(call, tests.size(), separator),
                                    decided,
                                    test)
                            : test);
        });
        Value result = truth(call, String.join(separator, tests));
        return result.as(Types.nullableIf(
                call.arguments().stream().anyMatch(value -> value.type().isNullable()), result.type()));
    }

    private static String earlier(Call call, int count, String separator) {
        return conditions(call).limit(count).collect(Collectors.joining(separator));
    }

    private static Value truth(Call call, String test) {
        return call.arguments().stream().anyMatch(value -> value.type().equals(SqlType.BOOL))
                ? Value.of(SqlType.BOOL, test)
                : Value.ofTest(test);
    }

    private static Value multiIf(Call call) {
        return choice(call, 0, call::condition);
    }

    private static Value caseWithExpression(Call call) {
        return choice(call, 1, index -> Comparisons.same(call, call.argument(0), call.argument(index)));
    }

    /// From `first` on, the arguments are pairs of a test and a result, and then the result for all else.
    private static Value choice(Call call, int first, IntFunction<String> test) {
        if ((call.count() - first) % 2 == 0) {
            throw call.error("takes pairs of a condition and a result, and then one more result");
        }
        int pairs = (call.count() - first) / 2;
        List<Value> results = call.unified(IntStream.rangeClosed(0, pairs)
                .mapToObj(i -> call.argument(Math.min(first + 2 * i + 1, call.count() - 1)))
                .toList());
        String cases = IntStream.range(0, pairs)
                .mapToObj(i -> " WHEN " + test.apply(first + 2 * i) + " THEN " + results.get(i))
                .collect(Collectors.joining());
        return Value.of(results.getLast().type(), "CASE" + cases + " ELSE " + results.getLast() + " END");
    }
}
