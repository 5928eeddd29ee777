package dev.millrace.sql.query;

import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.Query;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The aliases of one `SELECT`, each of which is visible throughout it.
final class Aliases {
    private final Map<String, List<Expr>> definitions = new LinkedHashMap<>();

    Aliases() {}

    Aliases(Query.Select select) {
        select.with().forEach(entry -> collect(entry instanceof Query.With.Value(Expr.Aliased value) ? value : null));
        Stream.of(select.items(), select.conditions(), select.groupBy())
                .flatMap(List::stream)
                .forEach(this::collect);
        collect(select.having());
        collect(select.qualify());
        select.orderBy().forEach(order -> collect(order.key()));
        if (select.limitBy() != null) {
            select.limitBy().keys().forEach(this::collect);
        }
    }

    private void collect(@Nullable Expr root) {
        Deque<Expr> waiting = new ArrayDeque<>(root == null ? List.of() : List.of(root));
        while (!waiting.isEmpty()) {
            switch (waiting.pop()) {
                case Expr.Aliased aliased -> {
                    definitions
                            .computeIfAbsent(aliased.alias(), _ -> new ArrayList<>())
                            .add(aliased.value());
                    waiting.add(aliased.value());
                }
                case Expr.Call call -> waiting.addAll(call.arguments());
                case Expr.Cast cast -> waiting.add(cast.value());
                default -> {}
            }
        }
    }

    /// All expressions that were given the name, which must mean the same.
    List<Expr> of(String name) {
        return definitions.getOrDefault(name, List.of());
    }

    Set<String> names() {
        return definitions.keySet();
    }
}
