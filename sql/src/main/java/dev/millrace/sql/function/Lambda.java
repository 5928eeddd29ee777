package dev.millrace.sql.function;

import java.util.List;

/// A function that is written in the query, as the first argument of a call.
public interface Lambda {
    /// Translates the body for these parameters. Throws if it has another number of them.
    Value apply(List<Value> parameters);
}
