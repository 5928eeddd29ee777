package dev.millrace.embulk.filter;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.ColumnType;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads the `where` of the `row` filter, and spells it as SQL.
final class WhereParser {
    private static final int MAX_DEPTH = 100;

    private static final Pattern TOKEN = Pattern.compile(
            "\\s*+(-?\\d+(?:\\.\\d+)?|[\\p{L}_$][\\p{L}\\d_.\\-]*+|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\""
                    + "|[<>!]=|<>|.|\\z)",
            Pattern.DOTALL);

    private static final Pattern ESCAPE = Pattern.compile("\\\\([btnfr'\"\\\\])");

    private static final List<String> OPERATORS =
            List.of("=", "!=", "<>", "<", "<=", ">", ">=", "START_WITH", "END_WITH", "INCLUDE", "REGEXP");

    private final Matcher tokens;
    private final RowTests tests;
    private String token = "";
    private int depth;

    private WhereParser(String text, RowTests tests) {
        this.tokens = TOKEN.matcher(text);
        this.tests = tests;
        next();
    }

    static String parse(Value where, RowTests tests) {
        var parser = new WhereParser(where.text(), tests);
        try {
            String sql = parser.disjunction();
            parser.require("", "AND, OR or the end");
            return sql;
        } catch (UsageException e) {
            throw where.error(requireNonNull(e.getMessage()));
        }
    }

    private String disjunction() {
        return joined("OR", () -> joined("AND", this::negation));
    }

    private String joined(String connective, Supplier<String> part) {
        var sql = new StringJoiner(" " + connective + " ");
        do {
            sql.add(part.get());
        } while (accept(connective));
        return sql.toString();
    }

    private String negation() {
        if (++depth > MAX_DEPTH) {
            throw new UsageException("the condition is over " + MAX_DEPTH + " levels deep");
        }
        String sql;
        if (!tests.isColumn(token) && accept("NOT")) {
            sql = "(NOT " + negation() + ")";
        } else if (accept("(")) {
            sql = "(" + disjunction() + ")";
            require(")", "AND, OR or )");
        } else {
            sql = test();
        }
        depth--;
        return sql;
    }

    private String test() {
        RowTests.Operand left = operand();
        if (accept("IS")) {
            boolean negated = accept("NOT");
            require("NULL", "NULL");
            return tests.isNull(left, negated);
        }
        for (String operator : OPERATORS) {
            if (accept(operator)) {
                return tests.compare(left, operator.replace("<>", "!="), operand());
            }
        }
        throw expected("one of " + String.join(" ", OPERATORS) + " or IS");
    }

    private RowTests.Operand operand() {
        if (!token.equals("TIMESTAMP") && tests.isColumn(token) && token.matches("(?!true$|false$)[\\p{L}_$].*")) {
            return tests.column(next());
        }
        if (accept("TIMESTAMP")) {
            return literal("a date in quotes or a number").asTimestamp();
        }
        if (token.equalsIgnoreCase("true") || token.equalsIgnoreCase("false")) {
            return new RowTests.Literal(ColumnType.BOOLEAN, next());
        }
        if (isQuoted('"')) {
            return tests.column(unquoted());
        }
        return token.matches("[\\p{L}_$].*") ? tests.column(next()) : literal("a column or a value");
    }

    private RowTests.Literal literal(String wanted) {
        if (isQuoted('\'')) {
            return new RowTests.Literal(ColumnType.STRING, unquoted());
        }
        if (!token.matches("-?\\d.*")) {
            throw expected(wanted);
        }
        return RowTests.Literal.number(next());
    }

    private boolean isQuoted(char quote) {
        return token.length() > 1 && token.charAt(0) == quote;
    }

    /// A backslash before any other character stays, as in the pattern `\d`.
    private String unquoted() {
        String quoted = next();
        return ESCAPE.matcher(quoted.substring(1, quoted.length() - 1))
                .replaceAll(escape -> Matcher.quoteReplacement(escape.group().translateEscapes()));
    }

    /// Returns the token that it leaves. That at the end is empty.
    private String next() {
        String left = token;
        token = tokens.find() ? tokens.group(1) : "";
        return left;
    }

    private boolean accept(String word) {
        boolean found = token.equalsIgnoreCase(word);
        if (found) {
            next();
        }
        return found;
    }

    private void require(String word, String wanted) {
        if (!accept(word)) {
            throw expected(wanted);
        }
    }

    private UsageException expected(String wanted) {
        String found = switch (token) {
            case "" -> "the end";
            case "'", "\"" -> "a quote that is never closed";
            default -> Messages.quote(token);
        };
        return new UsageException("expected " + wanted + ", not " + found);
    }
}
