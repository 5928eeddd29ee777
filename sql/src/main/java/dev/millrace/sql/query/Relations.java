package dev.millrace.sql.query;

import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;

/// Finds what a query reads. Both methods throw if there is no such thing.
public interface Relations {
    Relation table(From.Table table);

    Relation function(Expr.Call call);
}
