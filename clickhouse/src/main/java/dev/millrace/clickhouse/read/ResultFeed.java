package dev.millrace.clickhouse.read;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.JobException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.job.Feed;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/// Shares the blocks of one download out among workers.
final class ResultFeed implements Feed {
    private final String name;
    private final Download download;
    private final Supplier<ChunkParser> parsers;
    private final UnaryOperator<Batch> arrange;
    private final Meter meter;
    private boolean ended;

    /// @param arrange makes a batch of the table from one of the query
    ResultFeed(
            String name, Download download, Supplier<ChunkParser> parsers, UnaryOperator<Batch> arrange, Meter meter) {
        this.name = name;
        this.download = download;
        this.parsers = parsers;
        this.arrange = arrange;
        this.meter = meter;
    }

    @Override
    public Cursor newCursor() {
        return new Reader();
    }

    @Override
    public Stage supplier() {
        return Stage.FETCH;
    }

    @Override
    public void close() {
        download.close();
    }

    private final class Reader implements Cursor {
        private final ChunkParser parser = parsers.get();
        private int bytes;

        @Override
        public boolean claim() {
            if (ended) {
                return false;
            }
            ended = true; // It stays so after a failure, when no chunk would come.
            try {
                Chunk chunk = download.next();
                bytes = chunk.length();
                meter.add(Meter.Count.BYTES_READ, bytes);
                parser.claim(name, chunk);
                ended = chunk.isLast();
                return true;
            } catch (JobException e) {
                throw download.explain(e);
            }
        }

        @Override
        public int bytes() {
            return bytes;
        }

        @Override
        public Batch read() {
            try {
                return arrange.apply(parser.parse());
            } catch (JobException e) {
                throw download.explain(e);
            }
        }
    }
}
