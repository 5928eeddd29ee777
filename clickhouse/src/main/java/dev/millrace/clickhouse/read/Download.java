package dev.millrace.clickhouse.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.clickhouse.client.Refusal;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.fetch.Block;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Receives a result on a thread of its own, a little ahead of the workers, and remembers how it ended.
final class Download implements AutoCloseable {
    private static final int CHUNKS_AHEAD = 8;

    /// More than the longest error that a server appends.
    private static final int TAIL_BYTES = 20 << 10;

    private static final Duration WAIT_FOR_END = Duration.ofSeconds(1);

    private final BlockingQueue<Piece> pieces = new ArrayBlockingQueue<>(CHUNKS_AHEAD);
    private final BlockPool blocks = new BlockPool(Resources.DEFAULT_SLICE_BYTES);
    private final String name;
    private final Thread receiver;
    private volatile String tail = "";

    /// @param open starts the request
    Download(String name, Supplier<InputStream> open) {
        this.name = name;
        this.receiver = Thread.ofVirtual().unstarted(() -> receive(open));
        receiver.start();
    }

    private final class Piece {
        private final byte[] bytes = blocks.take();
        private int length;
        private boolean last;
        private @Nullable Throwable failure;

        void fill(InputStream in) throws IOException {
            while (length < bytes.length && !last) {
                int count = in.read(bytes, length, bytes.length - length);
                last = count < 0;
                length += Math.max(0, count);
            }
        }
    }

    private void receive(Supplier<InputStream> open) {
        var piece = new Piece();
        var ending = new ByteOutput();
        try {
            try (InputStream in = open.get()) {
                for (piece.fill(in); !piece.last; piece.fill(in)) {
                    ending.clear();
                    ending.write(piece.bytes, piece.length - TAIL_BYTES, TAIL_BYTES);
                    pieces.put(piece);
                    piece = new Piece();
                }
            } catch (IOException e) {
                piece.failure =
                        new JobException("cannot read " + name + ": the answer was cut off: " + e.getMessage(), e);
            } catch (RuntimeException | Error e) {
                piece.failure = e;
            }
            ending.write(piece.bytes, 0, piece.length);
            int kept = Math.min(ending.size(), TAIL_BYTES);
            tail = new String(ending.array(), ending.size() - kept, kept, UTF_8);
            pieces.put(piece);
        } catch (InterruptedException _) {
            // The download has been closed.
        }
    }

    /// Waits for the next chunk. Do not call it again after the last.
    Chunk next() {
        try {
            Piece piece = pieces.take();
            if (piece.failure != null) {
                throw Futures.unchecked(piece.failure);
            }
            return new Block(piece.bytes, piece.length, piece.last, () -> blocks.give(piece.bytes));
        } catch (InterruptedException e) {
            throw JobException.interrupted(e);
        }
    }

    /// A server that fails after status 200 appends its error to the rows, where it first shows as damage. Returns that
    /// error if there is one, and else the given one.
    JobException explain(JobException failure) {
        try {
            var _ = receiver.join(WAIT_FOR_END);
        } catch (InterruptedException e) {
            return JobException.interrupted(e);
        }
        return Refusal.within(tail)
                .map(refusal -> new JobException("cannot read " + name + ": " + refusal.getMessage(), failure))
                .orElse(failure);
    }

    @Override
    public void close() {
        receiver.interrupt();
    }
}
