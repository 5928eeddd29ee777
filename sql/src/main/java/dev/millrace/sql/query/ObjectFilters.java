package dev.millrace.sql.query;

import static java.util.Objects.requireNonNull;

import dev.millrace.sql.function.Context;
import dev.millrace.sql.function.Definition;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Position;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Gathers the conditions of `WHERE` clauses that depend only on which object a row comes from.
final class ObjectFilters {
    private final Evaluator evaluator;
    private final Map<Relation, List<Term>> conditions = new LinkedHashMap<>();

    ObjectFilters(Context context) {
        this.evaluator = Evaluator.plain(
                context,
                column -> Value.of(
                        column.value().type(),
                        "c" + requireNonNull(column.origin()).index()));
    }

    /// @param condition one that has been translated without error
    void learn(Term condition) {
        if (condition instanceof Term.Apply apply && apply.function().equals("and")) {
            apply.arguments().forEach(this::learn);
            return;
        }
        Set<Relation> relations = new HashSet<>();
        for (Term part : condition.parts()) {
            if (part instanceof Term.Read column && column.origin() != null) {
                relations.add(column.origin().relation());
            } else if (part instanceof Term.Read
                    || part instanceof Term.Nested
                    || part instanceof Term.In
                    || part.isArrayJoin()) {
                return;
            }
        }
        if (relations.size() == 1
                && !Definition.isRandom(evaluator.value(condition).sql())) {
            conditions
                    .computeIfAbsent(relations.iterator().next(), _ -> new ArrayList<>())
                    .add(condition);
        }
    }

    Map<Relation, String> all() {
        Map<Relation, String> filters = new LinkedHashMap<>();
        conditions.forEach((relation, terms) -> {
            Term all = terms.size() == 1
                    ? terms.getFirst()
                    : new Term.Apply("and", terms, new Term.Site("and", Position.NONE));
            filters.put(relation, evaluator.value(all).condition());
        });
        return filters;
    }
}
