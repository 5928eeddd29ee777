package dev.millrace.sql.table;

import dev.millrace.sql.syntax.Expr;
import java.util.List;
import java.util.Optional;

/// The expressions of `PARTITION BY` and `ORDER BY`.
public final class Keys {
    private Keys() {}

    /// The items of a tuple, or else the expression alone.
    public static List<Expr> of(Expr key) {
        return key instanceof Expr.Call tuple && tuple.function().equals("tuple") ? tuple.arguments() : List.of(key);
    }

    /// The name, if the expression is nothing but one.
    public static Optional<String> column(Expr key) {
        return key instanceof Expr.Name name && name.parts().size() == 1
                ? Optional.of(name.parts().getFirst())
                : Optional.empty();
    }
}
