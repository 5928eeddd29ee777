package dev.millrace.sql.duck;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.type.DataType;
import java.util.List;
import java.util.function.Supplier;

/// A scalar function for DuckDB's SQL, written in Java. Equal arguments must give equal results.
///
/// @param name a plain identifier that DuckDB does not use; functions with different arguments may share it
/// @param arguments at least one
/// @param newBody makes the body of one thread
public record JavaFunction(
        String name, List<DataType> arguments, DataType result, Nulls nulls, Supplier<Body> newBody) {
    /// What becomes of a row with a NULL argument.
    public enum Nulls {
        /// Its result is NULL, and the body never sees it.
        PROPAGATE,
        /// The body decides.
        HANDLE
    }

    /// Whatever it throws reaches the caller of the statement as it is.
    public interface Body {
        /// Gives each row of `result` a value or makes it null. Text must be valid UTF-8, and may be spans of an
        /// argument's bytes.
        ///
        /// @param result has room for the rows, and none of them is null
        void apply(Batch arguments, Column result);
    }

    public JavaFunction {
        arguments = List.copyOf(arguments);
        if (arguments.isEmpty()) {
            throw new IllegalArgumentException(name + " has no argument");
        }
    }

    /// What tells it from every other function.
    String signature() {
        return name + arguments.stream().map(DuckTypes::name).toList();
    }
}
