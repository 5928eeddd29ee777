package dev.millrace.sql.duck;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.List;

/// One thread's use of a [JavaFunction].
final class FunctionCall {
    private static final long CALLBACK = new Callback(Api.SCALAR_FUNCTION_SET_ERROR, FunctionCall::dispatch).link();

    private static final class PerThread extends ThreadLocal<FunctionCall> {
        private final JavaFunction function;

        PerThread(JavaFunction function) {
            this.function = function;
        }

        @Override
        protected FunctionCall initialValue() {
            return new FunctionCall(function);
        }
    }

    private final JavaFunction function;
    private final JavaFunction.Body body;
    private final ChunkReader reader;
    private final VectorWriter writer = new VectorWriter();
    private final Column result;
    private final int[] complete = new int[Api.CHUNK_ROWS];

    private FunctionCall(JavaFunction function) {
        List<Field> fields = new ArrayList<>();
        for (DataType type : function.arguments()) {
            fields.add(new Field("c" + fields.size(), type, function.nulls() == JavaFunction.Nulls.HANDLE));
        }
        this.function = function;
        this.body = function.newBody().get();
        this.reader = new ChunkReader(new Schema(fields));
        this.result = Column.of(function.result());
    }

    static void register(JavaFunction function, long connection, Handles handles) {
        long scalar = Api.CREATE_SCALAR_FUNCTION.call();
        try (var scratch = new Scratch()) {
            Api.SCALAR_FUNCTION_SET_NAME.call(scalar, scratch.text(function.name()));
            for (DataType argument : function.arguments()) {
                DuckTypes.lend(argument, type -> Api.SCALAR_FUNCTION_ADD_PARAMETER.call(scalar, type));
            }
            DuckTypes.lend(function.result(), type -> Api.SCALAR_FUNCTION_SET_RETURN_TYPE.call(scalar, type));
            // Without this, DuckDB assumes that the result is NULL exactly where an argument is.
            Api.SCALAR_FUNCTION_SET_SPECIAL_HANDLING.call(scalar);
            Api.SCALAR_FUNCTION_SET_EXTRA_INFO.call(scalar, handles.add(new PerThread(function)));
            Api.SCALAR_FUNCTION_SET_FUNCTION.call(scalar, CALLBACK);
            Api.require(Api.REGISTER_SCALAR_FUNCTION.call(connection, scalar), "register " + function.name());
        } finally {
            Api.DESTROY_SCALAR_FUNCTION.release(scalar);
        }
    }

    private static void dispatch(long info, long chunk, long vector) {
        Handles.get(Api.SCALAR_FUNCTION_GET_EXTRA_INFO.call(info), PerThread.class)
                .get()
                .apply(chunk, vector);
    }

    private void apply(long chunk, long vector) {
        Batch arguments = reader.read(chunk);
        int rows = arguments.rows();
        int count = function.nulls() == JavaFunction.Nulls.PROPAGATE ? dropIncomplete(arguments) : rows;
        result.reset(rows);
        if (count > 0) {
            body.apply(arguments, result);
        }
        if (count < rows) {
            result.spread(0, rows, complete, count);
        }
        writer.write(function.result(), result, 0, rows, vector);
    }

    /// Keeps the rows without a NULL, notes in `complete` where they were, and returns their number.
    private int dropIncomplete(Batch arguments) {
        int width = arguments.schema().size();
        int count = arguments.rows();
        boolean listed = false;
        for (int index = 0; index < width; index++) {
            Column column = arguments.column(index);
            if (column.hasNulls()) {
                count = keepNonNull(column, count, listed);
                listed = true;
            }
        }
        if (listed) {
            for (int index = 0; index < width; index++) {
                gather(arguments.column(index), count);
            }
            arguments.reset(count);
        }
        return count;
    }

    private void gather(Column column, int count) {
        switch (column) {
            case LongColumn longs -> gather(longs.values(), count);
            case DoubleColumn doubles -> gather(doubles.values(), count);
            case Int128Column wide -> {
                gather(wide.highs(), count);
                gather(wide.lows(), count);
            }
            case InstantColumn instants -> {
                gather(instants.seconds(), count);
                gather(instants.nanos(), count);
            }
            case BytesColumn spans -> {
                gather(spans.starts(), count);
                gather(spans.ends(), count);
            }
        }
    }

    private void gather(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = values[complete[i]];
        }
    }

    private void gather(int[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = values[complete[i]];
        }
    }

    private void gather(double[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = values[complete[i]];
        }
    }

    private int keepNonNull(Column column, int count, boolean listed) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = listed ? complete[i] : i;
            complete[kept] = row;
            kept += column.isNull(row) ? 0 : 1;
        }
        return kept;
    }
}
