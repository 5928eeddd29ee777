package dev.millrace.sql.duck;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Computes columns for one batch after another, on the thread that holds them. For one thread.
///
/// To start a query costs as much as to parse a batch, so one streaming query serves them all, and each fetch from it
/// pulls rows in through a table function. DuckDB reads a little ahead, and would take "no rows" for the end. So past a
/// batch's last row it is given the first again, and what it makes of these fillers is thrown away.
public final class Calculator implements AutoCloseable {
    private static final String FUNCTION = "millrace_batches";

    private static final TableFunction BATCHES = new TableFunction(
            FUNCTION,
            false,
            (info, _, _) ->
                    Handles.get(TableFunction.argument(info), Calculator.class).bind(info),
            (info, _, _) -> Api.INIT_SET_INIT_DATA.call(info, Api.INIT_GET_BIND_DATA.call(info)),
            null,
            (info, chunk, _) -> Handles.get(Api.FUNCTION_GET_INIT_DATA.call(info), Calculator.class)
                    .fill(chunk));

    private final Schema input;
    private final List<Integer> reads;
    private final Schema output;
    private final Handles handles = new Handles();
    private final long handle = handles.add(this);
    private final VectorWriter writer = new VectorWriter();
    private final ChunkReader reader;
    private final OpenQuery query;

    private @Nullable Batch batch;
    private int nextRow;

    /// The fillers that have gone in and are yet to come out.
    private int fillers;

    /// @param sql makes the query from an item for `FROM`. It must give one row for each row of that, in order.
    /// @param reads the columns of the batches that the item has; that with index 3 is `c3`
    public Calculator(
            Database database,
            Resources resources,
            UnaryOperator<String> sql,
            Schema input,
            List<Integer> reads,
            Schema output) {
        this.input = input;
        this.reads = reads;
        this.output = output;
        this.reader = new ChunkReader(output);
        this.query = new OpenQuery(database.connect(BATCHES, resources), sql.apply(FUNCTION + "(" + handle + ")"));
    }

    /// The result is valid until the next call. After a failure, only [#close] may follow.
    public Batch apply(Batch rows) {
        if (rows.rows() == 0) {
            return reader.read();
        }
        batch = rows;
        nextRow = 0;
        List<Long> chunks = new ArrayList<>();
        try {
            int stale = fillers;
            fillers = 0;
            for (int missing = stale + rows.rows(); missing > 0; ) {
                long chunk = query.fetch(output);
                int count = ChunkReader.rows(chunk);
                boolean isStale = missing > rows.rows();
                if (isStale) {
                    Api.DESTROY_DATA_CHUNK.release(chunk);
                } else {
                    chunks.add(chunk);
                }
                if (count > (isStale ? missing - rows.rows() : missing)) {
                    throw new IllegalStateException("DuckDB has joined the rows of two batches");
                }
                missing -= count;
            }
            Batch result =
                    reader.read(chunks.stream().mapToLong(Long::longValue).toArray());
            ResultCheck.values(result);
            return result;
        } finally {
            batch = null;
            chunks.forEach(Api.DESTROY_DATA_CHUNK::release);
        }
    }

    /// The first column is a blank, as a table needs one.
    private void bind(long info) {
        TableFunction.addColumn(info, "blank", DataType.BOOL);
        for (int index : reads) {
            TableFunction.addColumn(info, "c" + index, input.field(index).type());
        }
        Api.BIND_SET_BIND_DATA.call(info, handle);
    }

    private void fill(long chunk) {
        Batch rows = requireNonNull(batch);
        boolean filler = nextRow == rows.rows();
        int from = filler ? 0 : nextRow;
        int count = filler ? 1 : Math.min(Api.CHUNK_ROWS, rows.rows() - from);
        for (int place = 0; place < reads.size(); place++) {
            int index = reads.get(place);
            long vector = Api.DATA_CHUNK_GET_VECTOR.call(chunk, place + 1L);
            writer.write(input.field(index).type(), rows.column(index), from, count, vector);
        }
        Api.DATA_CHUNK_SET_SIZE.call(chunk, count);
        if (filler) {
            fillers++;
        } else {
            nextRow += count;
        }
    }

    @Override
    public void close() {
        query.close();
        handles.clear();
    }
}
