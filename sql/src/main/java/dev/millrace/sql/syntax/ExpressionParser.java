package dev.millrace.sql.syntax;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/// Reads operators, from the loosest to the tightest. [OperandParser] reads what they join.
final class ExpressionParser {
    private static final Map<String, String> COMPARISONS = Map.ofEntries(
            Map.entry("=", "equals"),
            Map.entry("==", "equals"),
            Map.entry("!=", "notEquals"),
            Map.entry("<>", "notEquals"),
            Map.entry("<", "less"),
            Map.entry(">", "greater"),
            Map.entry("<=", "lessOrEquals"),
            Map.entry(">=", "greaterOrEquals"),
            Map.entry("<=>", "isNotDistinctFrom"),
            Map.entry("LIKE", "like"),
            Map.entry("NOT LIKE", "notLike"),
            Map.entry("ILIKE", "ilike"),
            Map.entry("NOT ILIKE", "notILike"),
            Map.entry("REGEXP", "match"),
            Map.entry("IN", "in"),
            Map.entry("NOT IN", "notIn"),
            Map.entry("GLOBAL IN", "in"),
            Map.entry("GLOBAL NOT IN", "notIn"));
    private static final Map<String, String> SUMS = Map.of("+", "plus", "-", "minus");
    private static final Map<String, String> PRODUCTS =
            Map.of("*", "multiply", "/", "divide", "%", "modulo", "MOD", "modulo", "DIV", "intDiv");

    private final Tokens tokens;
    private final OperandParser operands;

    ExpressionParser(Tokens tokens, QueryParser queries) {
        this.tokens = tokens;
        this.operands = new OperandParser(tokens, this, queries);
    }

    /// An expression that may be followed by `AS alias`.
    Expr aliased() {
        Expr value = expression();
        return tokens.accept("AS") ? new Expr.Aliased(value, tokens.name("an alias"), value.at()) : value;
    }

    /// As [#aliased], where the `AS` may be left out.
    Expr item() {
        Expr value = expression();
        String alias = tokens.alias();
        return alias == null ? value : new Expr.Aliased(value, alias, value.at());
    }

    Expr expression() {
        return tokens.nested(() -> {
            Expr first = chain("OR", "or", () -> chain("AND", "and", this::negation));
            Position at = tokens.at();
            if (tokens.accept("->")) {
                return new Expr.Lambda(parameters(first), expression(), first.at());
            }
            if (!tokens.accept("?")) {
                return first;
            }
            Expr then = expression();
            tokens.require(":");
            return call("if", at, first, then, expression());
        });
    }

    private static List<String> parameters(Expr written) {
        List<Expr> items =
                written instanceof Expr.Call tuple && tuple.function().equals("tuple")
                        ? tuple.arguments()
                        : List.of(written);
        return items.stream()
                .map(item -> {
                    if (item instanceof Expr.Name name && name.parts().size() == 1) {
                        return name.parts().getFirst();
                    }
                    throw item.at().error("a lambda's parameters must be plain names");
                })
                .toList();
    }

    /// An operator whose function takes any number of arguments.
    private Expr chain(String operator, String function, Supplier<Expr> operand) {
        List<Expr> arguments = new ArrayList<>(List.of(operand.get()));
        Position at = tokens.at();
        while (tokens.accept(operator)) {
            arguments.add(operand.get());
        }
        return arguments.size() == 1 ? arguments.getFirst() : new Expr.Call(function, List.copyOf(arguments), at);
    }

    private Expr negation() {
        Position at = tokens.at();
        return tokens.accept("NOT") ? call("not", at, tokens.nested(this::negation)) : nullTest();
    }

    private Expr nullTest() {
        Expr value = between();
        for (Position at = tokens.at(); tokens.accept("IS"); at = tokens.at()) {
            boolean negated = tokens.accept("NOT");
            if (tokens.accept("DISTINCT", "FROM")) {
                value = call(negated ? "isNotDistinctFrom" : "isDistinctFrom", at, value, between());
            } else {
                tokens.require("NULL");
                value = call(negated ? "isNotNull" : "isNull", at, value);
            }
        }
        return value;
    }

    private Expr between() {
        Expr value = binary(COMPARISONS, this::concatenation);
        Position at = tokens.at();
        boolean negated = tokens.accept("NOT", "BETWEEN");
        if (!negated && !tokens.accept("BETWEEN")) {
            return value;
        }
        Expr low = concatenation();
        tokens.require("AND");
        Expr high = concatenation();
        return negated
                ? call("or", at, call("less", at, value, low), call("greater", at, value, high))
                : call("and", at, call("greaterOrEquals", at, value, low), call("lessOrEquals", at, value, high));
    }

    /// Anything that binds tighter than a comparison.
    Expr concatenation() {
        return chain("||", "concat", () -> binary(SUMS, () -> binary(PRODUCTS, this::signed)));
    }

    private Expr binary(Map<String, String> functions, Supplier<Expr> operand) {
        Expr left = operand.get();
        while (true) {
            Position at = tokens.at();
            String operator =
                    tokens.peek().kind() == Token.Kind.WORD || tokens.peek().kind() == Token.Kind.SYMBOL
                            ? tokens.peek().text().toUpperCase(Locale.ROOT)
                            : "";
            if (operator.equals("NOT") || operator.equals("GLOBAL")) {
                operator = functions.keySet().stream()
                        .filter(words -> tokens.sees(words.split(" ")))
                        .findFirst()
                        .orElse("");
            }
            String function = functions.get(operator);
            if (function == null) {
                return left;
            }
            tokens.require(operator.split(" "));
            left = call(function, at, left, operand.get());
        }
    }

    private Expr signed() {
        Position at = tokens.at();
        boolean number = tokens.sees("-") && OperandParser.isNumber(tokens.peek(1));
        if (!number && tokens.accept("-")) {
            return call("negate", at, tokens.nested(this::signed));
        }
        return tokens.accept("+") ? tokens.nested(this::signed) : postfixed();
    }

    private Expr postfixed() {
        Expr value = operands.operand();
        while (true) {
            Position at = tokens.at();
            if (tokens.accept("[")) {
                value = call("arrayElement", at, value, expression());
                tokens.require("]");
            } else if (tokens.accept(".")) {
                value = call(
                        "tupleElement",
                        at,
                        value,
                        new Expr.Whole(BigInteger.valueOf(tokens.count("the number of a tuple's item")), at));
            } else if (tokens.accept("::")) {
                value = new Expr.Cast(value, new TypeParser(tokens).type(), at);
            } else {
                return value;
            }
        }
    }

    /// The name and arguments of a table function or an engine.
    Expr.Call plainCall(String what) {
        Position at = tokens.at();
        String name = tokens.name(what);
        return new Expr.Call(name, tokens.sees("(") ? tokens.list("(", this::expression, ")") : List.of(), at);
    }

    static Expr call(String function, Position at, Expr... arguments) {
        return new Expr.Call(function, List.of(arguments), at);
    }
}
