package dev.millrace.sql.function;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.sql.duck.JavaFunction;
import java.util.List;
import java.util.function.Supplier;

/// A scalar function in Java that a translation calls. Routines of one name do the same.
///
/// @param kernels makes a kernel for each thread
public record Routine(String name, List<DataType> parameters, DataType result, Supplier<Kernel> kernels) {
    static final String PREFIX = "millrace_routine_";

    /// Computes a column from a batch of arguments, none of them NULL. The column need only stay valid until the next
    /// call.
    public interface Kernel {
        Column apply(Batch arguments);
    }

    public JavaFunction function() {
        return new JavaFunction(name, parameters, result, JavaFunction.Nulls.PROPAGATE, () -> {
            Kernel kernel = kernels.get();
            return (arguments, column) -> copy(kernel.apply(arguments), column, arguments.rows());
        });
    }

    private static void copy(Column source, Column to, int rows) {
        to.resetLike(source, rows);
        switch (source) {
            case LongColumn from -> System.arraycopy(from.values(), 0, ((LongColumn) to).values(), 0, rows);
            case DoubleColumn from -> System.arraycopy(from.values(), 0, ((DoubleColumn) to).values(), 0, rows);
            case InstantColumn from -> {
                System.arraycopy(from.seconds(), 0, ((InstantColumn) to).seconds(), 0, rows);
                System.arraycopy(from.nanos(), 0, ((InstantColumn) to).nanos(), 0, rows);
            }
            case Int128Column from -> {
                System.arraycopy(from.highs(), 0, ((Int128Column) to).highs(), 0, rows);
                System.arraycopy(from.lows(), 0, ((Int128Column) to).lows(), 0, rows);
            }
            case BytesColumn from -> {
                System.arraycopy(from.starts(), 0, ((BytesColumn) to).starts(), 0, rows);
                System.arraycopy(from.ends(), 0, ((BytesColumn) to).ends(), 0, rows);
                ((BytesColumn) to).setData(from.data());
            }
        }
    }
}
