package dev.millrace.sql.duck;

import dev.millrace.core.runtime.Meter;
import dev.millrace.core.type.Schema;

/// A streaming query without end, on a connection of its own. All its work is done within [#fetch], by the caller.
final class OpenQuery implements AutoCloseable {
    private final long connection;
    private final String sql;
    private final Scratch scratch = new Scratch(true);
    private final long prepared = scratch.word(0);
    private final long pending = scratch.word(0);

    /// The caller meters its own time.
    private final Result result = new Result(scratch.result(), new Meter());

    private boolean started;

    OpenQuery(long connection, String sql) {
        this.connection = connection;
        this.sql = sql;
    }

    /// The next chunk, which the caller must destroy.
    ///
    /// @param schema what the result must be
    long fetch(Schema schema) {
        if (!started) {
            start();
            ResultCheck.types(schema, result.schema());
            started = true;
        }
        long chunk = result.fetch();
        if (chunk == 0) {
            throw new IllegalStateException("the query has ended before its input");
        }
        return chunk;
    }

    private void start() {
        // So DuckDB reads ahead no further than it must.
        Instance.run(connection, "SET max_streaming_buffer_size = '1B'");
        if (Api.failed(Api.PREPARE.call(connection, scratch.text(sql), prepared))) {
            throw Failures.of(Api.PREPARE_ERROR.call(Memory.word(prepared)));
        }
        if (Api.failed(Api.PENDING_PREPARED_STREAMING.call(Memory.word(prepared), pending))) {
            throw Failures.of(Api.PENDING_ERROR.call(Memory.word(pending)));
        }
        if (Api.failed(
                Api.EXECUTE_PENDING.call(Memory.word(pending), result.struct().address()))) {
            throw Failures.of(Api.RESULT_ERROR.call(result.struct().address()));
        }
    }

    @Override
    public void close() {
        Api.INTERRUPT.call(connection);
        Api.DESTROY_RESULT.call(result.struct().address());
        Api.DESTROY_PENDING.call(pending);
        Api.DESTROY_PREPARE.call(prepared);
        Api.DISCONNECT.release(connection);
        scratch.close();
    }
}
