package dev.millrace.sql.function;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.type.DataType;
import java.util.List;
import java.util.function.Supplier;

/// A scalar function in Java that a translation calls. Routines of one name do the same.
///
/// @param kernels makes a kernel for each thread
public record Routine(String name, List<DataType> parameters, DataType result, Supplier<Kernel> kernels) {
    /// Computes a column from a batch of arguments. The column need only stay valid until the next call.
    public interface Kernel {
        Column apply(Batch arguments);
    }
}
