package dev.millrace.sql.table;

import dev.millrace.core.error.Messages;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.core.runtime.Secret;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.Position;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/// The arguments of an engine or a table function, by name. None is ever shown, since any may be a secret.
final class TableArguments {
    private static final String AUTO = "auto";
    private static final Map<String, String> SYNONYMS = Map.of("compression_method", "compression");

    private final Expr.Call call;
    private final Deque<Expr> positional = new ArrayDeque<>();
    private final Map<String, Expr> named = new LinkedHashMap<>();
    private final Map<String, Secret> headers = new LinkedHashMap<>();
    private final Set<String> known = new TreeSet<>();

    TableArguments(Expr.Call call) {
        this.call = call;
        for (Expr argument : call.arguments()) {
            if (argument instanceof Expr.Call list && list.function().equals("headers")) {
                list.arguments().stream()
                        .map(TableArguments::assignment)
                        .forEach(header -> headers.put(header.getKey(), new Secret(text(header.getValue()))));
            } else if (argument instanceof Expr.Call pair && pair.function().equals("equals")) {
                Map.Entry<String, Expr> entry = assignment(pair);
                put(SYNONYMS.getOrDefault(entry.getKey(), entry.getKey()), entry.getValue());
            } else {
                positional.add(argument);
            }
        }
    }

    private static Map.Entry<String, Expr> assignment(Expr written) {
        if (written instanceof Expr.Call pair
                && pair.function().equals("equals")
                && pair.arguments().size() == 2) {
            return Map.entry(text(pair.arguments().getFirst()), pair.arguments().getLast());
        }
        throw written.at().error("expected name = 'value'");
    }

    /// A string, a number, or a bare word such as `CSV`.
    private static String text(Expr argument) {
        return switch (argument) {
            case Expr.Text text -> text.value();
            case Expr.Whole whole -> whole.value().toString();
            case Expr.Real real
            when real.value() == Math.rint(real.value()) && Double.isFinite(real.value()) ->
                new BigDecimal(real.text()).toBigInteger().toString();
            case Expr.Bool bool -> bool.value() ? "1" : "0";
            case Expr.Null _ -> AUTO;
            case Expr.Name name when name.parts().size() == 1 -> name.parts().getFirst();
            default -> throw argument.at().error("this argument must be a string or a whole number");
        };
    }

    private void put(String name, Expr value) {
        if (named.put(name, value) != null) {
            throw value.at().error(Messages.quote(name) + " is given twice");
        }
    }

    /// Gives these names to the next arguments that have none.
    TableArguments take(String... names) {
        for (String name : names) {
            known.add(name);
            if (!positional.isEmpty()) {
                put(name, positional.remove());
            }
        }
        return this;
    }

    /// Names the keys, if they come next. They end at a format, as that tells the forms of `s3` apart.
    TableArguments takeKeys(Predicate<String> isFormat) {
        Predicate<Expr> isKey = next ->
                next != null && !isFormat.test(text(next)) && !text(next).equalsIgnoreCase(AUTO);
        if (!positional.isEmpty() && text(positional.element()).equalsIgnoreCase("NOSIGN")) {
            put("no_sign_request", new Expr.Bool(true, positional.remove().at()));
        } else if (isKey.test(positional.peek())) {
            if (positional.size() == 1) {
                throw positional
                        .element()
                        .at()
                        .error("this is no format that ClickHouse knows, and a key would need its secret after it");
            }
            take("access_key_id", "secret_access_key");
            if (isKey.test(positional.peek())) {
                take("session_token");
            }
        }
        return this;
    }

    /// Empty if it is absent or `auto`.
    Optional<String> find(String name) {
        known.add(name);
        return Optional.ofNullable(named.get(name))
                .map(TableArguments::text)
                .filter(value -> !value.equalsIgnoreCase(AUTO));
    }

    String require(String name) {
        return find(name).orElseThrow(() -> call.at().error(call.function() + " needs its " + name));
    }

    Optional<Long> count(String name) {
        return find(name).map(text -> {
            if (!text.matches("\\d{1,18}")) {
                throw at(name).error("the " + name + " must be a whole number");
            }
            return Long.valueOf(text);
        });
    }

    Position at(String name) {
        return named.getOrDefault(name, call).at();
    }

    Map<String, Secret> headers() {
        known.add("headers");
        return headers;
    }

    /// The arguments by name, as those of an engine. A path is made absolute, as a later process may run elsewhere.
    Expr.Call asEngine(String engine) {
        List<Expr> written = new ArrayList<>();
        named.forEach((name, value) -> {
            boolean relative = name.equals("path") && !text(value).equals(StandardStreams.KEY);
            Expr lasting = relative
                    ? new Expr.Text(
                            Path.of(text(value)).toAbsolutePath() + (text(value).endsWith("/") ? "/" : ""), value.at())
                    : value;
            if (!name.equals("structure")) {
                written.add(new Expr.Call(
                        "equals", List.of(new Expr.Name(List.of(name), value.at()), lasting), value.at()));
            }
        });
        call.arguments().stream()
                .filter(argument ->
                        argument instanceof Expr.Call list && list.function().equals("headers"))
                .forEach(written::add);
        return new Expr.Call(engine, written, call.at());
    }

    /// Refuses any argument that nobody has asked for.
    void finish() {
        if (!positional.isEmpty()) {
            throw positional.element().at().error(call.function() + " has too many arguments");
        }
        if (!headers.isEmpty() && !known.contains("headers")) {
            throw call.at().error(call.function() + " takes no headers");
        }
        named.forEach((name, value) -> {
            if (!known.contains(name)) {
                throw value.at()
                        .error(call.function() + " has no argument " + Messages.quote(name)
                                + Messages.suggest(name, known));
            }
        });
    }
}
