package dev.millrace.sql.duck;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.error.JobException;
import dev.millrace.core.job.Feed;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.LongStream;

/// A query's result. The query's thread fetches chunks a little ahead, and the workers convert them.
final class ResultFeed implements Feed {
    /// A rough size of a string with its bytes, for filling slices.
    private static final int BYTES_PER_STRING = 64;

    private static final long[] END = {};

    private final Schema schema;
    private final Execution execution;
    private final Meter meter;
    private final int sliceRows;
    private final Semaphore room;
    private final BlockingQueue<long[]> slices = new LinkedBlockingQueue<>();

    /// Slices that are fetched but not yet read, by identity.
    private final Set<long[]> unread = ConcurrentHashMap.newKeySet();

    ResultFeed(Schema schema, Execution execution, JobContext context) {
        int rowBytes = 0;
        for (Field field : schema.fields()) {
            rowBytes += Column.of(field.type()) instanceof BytesColumn ? BYTES_PER_STRING : Long.BYTES;
        }
        this.schema = schema;
        this.execution = execution;
        this.meter = context.meter();
        this.sliceRows = context.resources().sliceBytes() / rowBytes;
        this.room = new Semaphore(2 * context.resources().threads());
        execution.whenEnded(() -> slices.add(END));
    }

    /// Runs on the query's thread.
    void fetchAll(Result result) {
        ResultCheck.types(schema, result.schema());
        while (fetchSlice(result)) {
            try {
                room.acquire();
            } catch (InterruptedException e) {
                throw JobException.interrupted(e);
            }
        }
    }

    /// Returns whether more may follow.
    private boolean fetchSlice(Result result) {
        LongStream.Builder chunks = LongStream.builder();
        try {
            int rows = 0;
            while (rows <= sliceRows) {
                long chunk = result.fetch();
                if (chunk == 0) {
                    return false;
                }
                chunks.add(chunk);
                rows += ChunkReader.rows(chunk);
            }
            return true;
        } finally {
            long[] slice = chunks.build().toArray();
            if (slice.length > 0) {
                unread.add(slice);
                slices.add(slice);
            }
        }
    }

    private static void destroy(long[] slice) {
        for (long chunk : slice) {
            Api.DESTROY_DATA_CHUNK.release(chunk);
        }
    }

    @Override
    public Cursor newCursor() {
        return new ResultCursor();
    }

    @Override
    public Stage supplier() {
        return Stage.QUERY;
    }

    @Override
    public void close() {
        execution.stop(new JobException("the result was closed"));
        execution.join();
        unread.forEach(ResultFeed::destroy);
        unread.clear();
    }

    private final class ResultCursor implements Cursor {
        private final ChunkReader reader = new ChunkReader(schema);
        private long[] slice = END;

        @Override
        public boolean claim() {
            try {
                slice = slices.take();
            } catch (InterruptedException e) {
                throw JobException.interrupted(e);
            }
            if (slice.length == 0) {
                slices.add(END);
                execution.await();
                return false;
            }
            room.release();
            return true;
        }

        @Override
        public Batch read() {
            try (var _ = meter.busy(Stage.QUERY)) {
                Batch batch = reader.read(slice);
                ResultCheck.values(batch);
                return batch;
            } finally {
                unread.remove(slice);
                destroy(slice);
            }
        }
    }
}
