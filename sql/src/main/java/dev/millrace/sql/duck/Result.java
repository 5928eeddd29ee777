package dev.millrace.sql.duck;

import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/// What a statement has returned. It belongs to the thread that ran the statement.
record Result(MemorySegment struct, Meter meter) {
    long rowsChanged() {
        return Api.ROWS_CHANGED.call(struct.address());
    }

    /// The columns as `c0`, `c1`, ..., each nullable and of the widest type that it can hold.
    Schema schema() {
        List<Field> fields = new ArrayList<>();
        long count = Api.COLUMN_COUNT.call(struct.address());
        for (int index = 0; index < count; index++) {
            long logical = Api.COLUMN_LOGICAL_TYPE.call(struct.address(), index);
            DataType type = DuckTypes.held(logical);
            int id = (int) Api.GET_TYPE_ID.call(logical);
            Api.DESTROY_LOGICAL_TYPE.release(logical);
            if (type == null) {
                throw new IllegalStateException(
                        "column " + (index + 1) + " has duckdb_type " + id + ", which no batch holds");
            }
            fields.add(new Field("c" + index, type, true));
        }
        return new Schema(fields);
    }

    /// The next chunk, which the caller must destroy, or 0 after the last. Asking again is then an error.
    long fetch() {
        try (var _ = meter.busy(Stage.QUERY)) {
            long chunk = Api.FETCH_CHUNK.callWithResult(struct);
            long error = chunk == 0 ? Api.RESULT_ERROR.call(struct.address()) : 0;
            if (error != 0) {
                throw Failures.of(error);
            }
            return chunk;
        }
    }

    /// Lets an interrupted query notice, which ends its tasks.
    void drain() {
        for (long chunk = Api.FETCH_CHUNK.callWithResult(struct);
                chunk != 0;
                chunk = Api.FETCH_CHUNK.callWithResult(struct)) {
            Api.DESTROY_DATA_CHUNK.release(chunk);
        }
    }
}
