package dev.millrace.sql.syntax;

import static dev.millrace.sql.syntax.ExpressionParser.call;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Reads literals, names, calls, and the forms that SQL spells with keywords.
final class OperandParser {
    private static final List<String> UNITS = List.of(
            "Nanosecond",
            "Microsecond",
            "Millisecond",
            "Second",
            "Minute",
            "Hour",
            "Day",
            "Week",
            "Month",
            "Quarter",
            "Year");
    private static final Map<String, String> TRIMS =
            Map.of("BOTH", "trimBoth", "LEADING", "trimLeft", "TRAILING", "trimRight");
    private static final Pattern INTERVAL_TEXT = Pattern.compile("\\s*(-?\\d+)\\s*([A-Za-z]*)\\s*");

    private final Tokens tokens;
    private final ExpressionParser expressions;
    private final QueryParser queries;

    OperandParser(Tokens tokens, ExpressionParser expressions, QueryParser queries) {
        this.tokens = tokens;
        this.expressions = expressions;
        this.queries = queries;
    }

    static boolean isNumber(Token token) {
        return token.kind() == Token.Kind.NUMBER || token.is("inf") || token.is("infinity") || token.is("nan");
    }

    Expr operand() {
        Token first = tokens.peek();
        Position at = first.at();
        if (first.is("-") || isNumber(first)) {
            return number(tokens.accept("-") ? "-" : "", tokens.next().text(), at);
        }
        if (first.kind() == Token.Kind.STRING) {
            return new Expr.Text(tokens.next().text(), at);
        }
        if (first.is("(")) {
            return parenthesised();
        }
        if (first.is("[")) {
            return new Expr.Call("array", tokens.list("[", expressions::aliased, "]"), at);
        }
        if (first.kind() != Token.Kind.WORD) {
            return name();
        }
        return tokens.peek(1).is("(") && !first.is("CASE") && !first.is("INTERVAL") ? function() : keywordOrName();
    }

    private static Expr number(String sign, String written, Position at) {
        String digits = written.toLowerCase(Locale.ROOT).replace("_", "");
        if (digits.startsWith("0x") || digits.startsWith("0b")) {
            return new Expr.Whole(new BigInteger(sign + digits.substring(2), digits.charAt(1) == 'x' ? 16 : 2), at);
        }
        if (digits.chars().allMatch(Character::isDigit)) {
            return new Expr.Whole(new BigInteger(sign + digits), at);
        }
        boolean named = Character.isLetter(digits.charAt(0));
        double value = Double.parseDouble(sign + (!named ? digits : digits.equals("nan") ? "NaN" : "Infinity"));
        if (!named && Double.isInfinite(value)) {
            throw at.error(written + " is too large for Float64");
        }
        return new Expr.Real(value, sign + digits, at);
    }

    private Expr parenthesised() {
        Position at = tokens.at();
        if (queries.startsAt(1)) {
            return new Expr.Subquery(tokens.inParentheses(queries::query), at);
        }
        List<Expr> items = tokens.list("(", expressions::aliased, ")");
        return items.size() == 1 ? items.getFirst() : new Expr.Call("tuple", items, at);
    }

    private Expr keywordOrName() {
        Position at = tokens.at();
        Token following = tokens.peek(1);
        boolean beforeString = following.kind() == Token.Kind.STRING;
        if (tokens.accept("NULL")) {
            return new Expr.Null(at);
        }
        if (tokens.sees("TRUE") || tokens.sees("FALSE")) {
            return new Expr.Bool(tokens.next().is("TRUE"), at);
        }
        if (tokens.accept("CASE")) {
            return branches(at);
        }
        if (beforeString && (tokens.sees("DATE") || tokens.sees("TIMESTAMP"))) {
            return call(tokens.next().is("DATE") ? "toDate" : "toDateTime", at, operand());
        }
        boolean beforeAmount = beforeString
                || isNumber(following)
                || following.is("(")
                || (following.is("-") && isNumber(tokens.peek(2)));
        if (tokens.sees("INTERVAL")
                && (beforeAmount
                        || (following.isName() && unitOf(tokens.peek(2).text()).isPresent()))) {
            tokens.next();
            return interval(at);
        }
        if (tokens.sees("FROM") || tokens.sees("SELECT") || tokens.sees("WHERE")) {
            throw tokens.expected("an expression");
        }
        return name();
    }

    private Expr name() {
        Position at = tokens.at();
        List<String> parts = new ArrayList<>();
        do {
            if (tokens.accept("*")) {
                return star(parts, at);
            }
            parts.add(tokens.name("an expression"));
        } while (tokens.sees(".") && tokens.peek(1).kind() != Token.Kind.NUMBER && tokens.accept("."));
        return new Expr.Name(List.copyOf(parts), at);
    }

    private Expr star(List<String> qualifier, Position at) {
        List<String> except = List.of();
        if (tokens.sees("EXCEPT") && !queries.startsAt(1) && tokens.accept("EXCEPT")) {
            except = tokens.sees("(")
                    ? tokens.list("(", () -> tokens.name("a column"), ")")
                    : List.of(tokens.name("a column"));
        }
        tokens.refuse("REPLACE", "APPLY");
        return new Expr.Star(List.copyOf(qualifier), except, at);
    }

    private Expr branches(Position at) {
        boolean compares = !tokens.sees("WHEN");
        List<Expr> arguments = new ArrayList<>(compares ? List.of(expressions.expression()) : List.of());
        do {
            tokens.require("WHEN");
            arguments.add(expressions.expression());
            tokens.require("THEN");
            arguments.add(expressions.expression());
        } while (tokens.sees("WHEN"));
        arguments.add(tokens.accept("ELSE") ? expressions.expression() : new Expr.Null(at));
        tokens.require("END");
        return new Expr.Call(compares ? "caseWithExpression" : "multiIf", List.copyOf(arguments), at);
    }

    private Expr interval(Position at) {
        Expr amount = expressions.concatenation();
        String unit = "";
        if (amount instanceof Expr.Text text) {
            Matcher parts = INTERVAL_TEXT.matcher(text.value());
            if (!parts.matches()) {
                throw text.at().error("an interval looks like '1 day'");
            }
            amount = new Expr.Whole(new BigInteger(parts.group(1)), text.at());
            unit = parts.group(2);
        }
        return call(
                "toInterval"
                        + (unit.isEmpty()
                                ? unit()
                                : unitOf(unit).orElseThrow(() -> at.error("an interval looks like '1 day'"))),
                at,
                amount);
    }

    private String unit() {
        String unit = unitOf(tokens.peek().text()).orElseThrow(() -> tokens.expected("a unit such as DAY"));
        tokens.next();
        return unit;
    }

    private static Optional<String> unitOf(String word) {
        return UNITS.stream()
                .filter(unit -> unit.equalsIgnoreCase(word) || (unit + "s").equalsIgnoreCase(word))
                .findFirst();
    }

    private Expr function() {
        Position at = tokens.at();
        String name = tokens.next().text();
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "CAST" -> tokens.inParentheses(() -> cast(at));
            case "EXISTS" -> call("exists", at, parenthesised());
            case "EXTRACT" ->
                tokens.peek(2).is("FROM") ? tokens.inParentheses(() -> extract(at)) : application(name, at);
            case "TRIM" ->
                TRIMS.keySet().stream().anyMatch(tokens.peek(1)::is)
                        ? tokens.inParentheses(() -> trim(at))
                        : application(name, at);
            case "SUBSTRING" -> tokens.inParentheses(() -> substring(at));
            case "POSITION" -> position((Expr.Call) application(name, at));
            case "DATEDIFF", "DATE_DIFF" -> withBareUnit((Expr.Call) application(name, at));
            default -> application(name, at);
        };
    }

    private Expr cast(Position at) {
        Expr value = expressions.expression();
        if (tokens.accept("AS")) {
            return new Expr.Cast(value, new TypeParser(tokens).type(), at);
        }
        tokens.require(",");
        Position typeAt = tokens.at();
        return new Expr.Cast(
                value, Parser.within(tokens.string("a type"), typeAt, inner -> new TypeParser(inner).type()), at);
    }

    private Expr extract(Position at) {
        String unit = unit();
        tokens.require("FROM");
        return call(
                switch (unit) {
                    case "Day" -> "toDayOfMonth";
                    case "Week" -> "toISOWeek";
                    default -> "to" + unit;
                },
                at,
                expressions.aliased());
    }

    private Expr trim(Position at) {
        String function = requireNonNull(TRIMS.get(tokens.next().text().toUpperCase(Locale.ROOT)));
        Expr characters = expressions.expression();
        tokens.require("FROM");
        return call(function, at, expressions.aliased(), characters);
    }

    private Expr substring(Position at) {
        List<Expr> arguments = new ArrayList<>(List.of(expressions.aliased()));
        while (tokens.accept(",") || tokens.accept(arguments.size() == 1 ? "FROM" : "FOR")) {
            arguments.add(expressions.aliased());
        }
        return new Expr.Call("substring", List.copyOf(arguments), at);
    }

    private static Expr position(Expr.Call call) {
        return call.arguments().size() == 1
                        && call.arguments().getFirst() instanceof Expr.Call in
                        && in.function().equals("in")
                ? new Expr.Call("position", in.arguments().reversed(), call.at())
                : call;
    }

    private static Expr withBareUnit(Expr.Call call) {
        List<Expr> arguments = new ArrayList<>(call.arguments());
        if (!arguments.isEmpty() && arguments.getFirst() instanceof Expr.Name name) {
            unitOf(String.join(".", name.parts()))
                    .ifPresent(unit -> arguments.set(0, new Expr.Text(unit.toLowerCase(Locale.ROOT), name.at())));
        }
        return new Expr.Call("dateDiff", List.copyOf(arguments), call.at());
    }

    private Expr application(String name, Position at) {
        boolean distinct = tokens.peek(1).is("DISTINCT");
        List<Expr> parameters = List.of();
        List<Expr> arguments = arguments();
        if (tokens.sees("(")) {
            parameters = arguments;
            distinct = tokens.peek(1).is("DISTINCT");
            arguments = arguments();
        }
        tokens.refuse("RESPECT NULLS", "IGNORE NULLS");
        boolean filtered = tokens.accept("FILTER", "(", "WHERE");
        if (filtered) {
            arguments = Stream.concat(
                            arguments.stream().filter(argument -> !(argument instanceof Expr.Star)),
                            Stream.of(expressions.expression()))
                    .toList();
            tokens.require(")");
        }
        return new Expr.Call(
                filtered ? name + "If" : name,
                parameters,
                arguments,
                distinct,
                tokens.accept("OVER") ? queries.window() : null,
                at);
    }

    private List<Expr> arguments() {
        if (tokens.peek(1).is("SELECT") || tokens.peek(1).is("WITH")) {
            return List.of(parenthesised());
        }
        return tokens.list(
                "(",
                () -> {
                    tokens.accept("DISTINCT");
                    return expressions.aliased();
                },
                ")");
    }
}
