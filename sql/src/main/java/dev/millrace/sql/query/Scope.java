package dev.millrace.sql.query;

import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.Query;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// What the `WITH` clauses around a query define.
record Scope(Map<String, Table> tables, Map<String, Expr> values) {
    static final Scope EMPTY = new Scope(Map.of(), Map.of());

    /// A named query, which is translated anew at each mention.
    record Table(Query query, Scope scope) {}

    Scope with(List<Query.With> entries) {
        Scope scope = this;
        for (Query.With entry : entries) {
            var next = new Scope(new HashMap<>(scope.tables), new HashMap<>(scope.values));
            switch (entry) {
                case Query.With.Table(String name, Query query) -> next.tables.put(name, new Table(query, scope));
                case Query.With.Value(Expr.Aliased value) -> next.values.put(value.alias(), value.value());
            }
            scope = next;
        }
        return scope;
    }

    Scope without(Collection<String> valueNames) {
        Map<String, Expr> rest = new HashMap<>(values);
        valueNames.forEach(rest::remove);
        return new Scope(tables, rest);
    }
}
