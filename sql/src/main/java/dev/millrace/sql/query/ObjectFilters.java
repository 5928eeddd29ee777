package dev.millrace.sql.query;

import dev.millrace.sql.function.Context;
import dev.millrace.sql.function.Definition;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import dev.millrace.sql.function.Value;
import static java.util.Objects.requireNonNull;

/// Gathers the conditions of `WHERE` clauses that depend only on which object a row comes from.
final class ObjectFilters {
    private final Evaluator evaluator;
    private final Map<Relation, String> filters = new LinkedHashMap<>();

    ObjectFilters(Context context) {
        this.evaluator = Evaluator.plain(context, column -> Value.of(column.value().type(), "c" + requireNonNull(column.origin()).index()));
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
            } else if (part instanceof Term.Read || part instanceof Term.Nested || part instanceof Term.In || part.isArrayJoin()) {
                return;
            }
        }
        String test = relations.size() == 1 ? evaluator.value(condition).condition() : null;
        if (test != null && !Definition.isRandom(test)) {
            filters.merge(relations.iterator().next(), test, (earlier, later) -> earlier + " AND " + later);
        }
    }

    Map<Relation, String> all() {
        return filters;
    }
}
