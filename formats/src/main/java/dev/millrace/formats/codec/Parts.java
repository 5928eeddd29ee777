package dev.millrace.formats.codec;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.DecodeThreads;
import dev.millrace.core.runtime.BlockPool;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/// Decodes one file on several threads: a [Cutter] makes parts of it, and the codec's usual decoder takes each.
///
/// Memory is bounded whatever the file holds. A task decodes only so much of its part, and the reader does the rest. A
/// part that grows too large is left to the reader altogether, which cuts the rest of it as it goes.
public final class Parts extends BlockInputStream {
    private static final int BLOCK_BYTES = 128 << 10;

    /// Enough for a block of bzip2, stored and plain.
    private static final long MIN_SHARE_BYTES = 3 << 20;

    private static final long MAX_SHARE_BYTES = 1 << 30;

    /// A part is ended at so small a share of its room that text of the usual ratio fits.
    private static final int EXPECTED_RATIO = 16;

    private final Codec codec;
    private final Cutter cutter;
    private final InputStream source;
    private final DecodeThreads threads;
    private final BlockPool pool;
    private final int maxParts;
    private final int plainBytes;
    private final int targetBytes;
    private final Deque<Part> parts = new ArrayDeque<>();

    /// The buffers of finished parts. They are too large to be cheap garbage.
    private final Deque<ByteOutput> spare = new ArrayDeque<>();

    private boolean exhausted;

    private Parts(Codec codec, Cutter cutter, InputStream encoded, DecodeThreads threads) {
        this.codec = codec;
        this.cutter = cutter;
        this.source = new BufferedInputStream(encoded, BLOCK_BYTES);
        this.threads = threads;
        this.pool = threads.pool(BLOCK_BYTES);
        this.maxParts = Math.clamp(threads.memoryBytes() / MIN_SHARE_BYTES, 2, threads.count() + 1);
        this.plainBytes = (int) (Math.min(MAX_SHARE_BYTES, threads.memoryBytes() / maxParts) / 3 * 2);
        this.targetBytes = Math.min(2 * BLOCK_BYTES, plainBytes / EXPECTED_RATIO);
    }

    public static InputStream decode(Codec codec, Cutter cutter, InputStream encoded, DecodeThreads threads)
            throws IOException {
        return threads.count() == 1 ? codec.decode(encoded) : new Parts(codec, cutter, encoded, threads);
    }

    @Override
    protected int readSome(byte[] target, int start, int limit) throws IOException {
        for (cutAhead(); !parts.isEmpty(); cutAhead()) {
            int length = parts.element().read(target, start, limit);
            if (length > 0) {
                return length;
            }
            Part done = parts.remove();
            done.close();
            done.stored.bytes.clear();
            spare.push(done.stored.bytes);
        }
        return -1;
    }

    private void cutAhead() {
        while (!exhausted
                && (parts.isEmpty()
                        || (parts.size() < maxParts && parts.getLast().independent && threads.areNeeded()))) {
            var part = new Part(new Stored());
            if (part.independent && !parts.isEmpty()) {
                part.task = threads.submit(part::decodeAhead);
            }
            parts.add(part);
        }
    }

    @Override
    public void close() throws IOException {
        try (source) {
            while (!parts.isEmpty()) {
                parts.remove().close();
            }
        }
    }

    /// The bytes of a part. A failure to cut comes after the bytes before it, so that the decoder words it.
    private final class Stored extends BlockInputStream {
        private final ByteOutput bytes = spare.isEmpty() ? new ByteOutput() : spare.pop();
        private long earlierBytes;
        private int at;
        private boolean ended;
        private @Nullable IOException failure;

        Stored() {
            cutter.startPart(bytes);
            do {
                advance();
            } while (!ended && bytes.size() <= plainBytes / 2);
        }

        private void advance() {
            try {
                if (Frames.peek(source, 1).length == 0) {
                    exhausted = true;
                    ended = true;
                } else if (cutter.advance(source, bytes) && earlierBytes + bytes.size() >= targetBytes) {
                    cutter.endPart(bytes);
                    ended = true;
                }
            } catch (IOException e) {
                failure = e;
                exhausted = true;
                ended = true;
            }
        }

        @Override
        protected int readSome(byte[] target, int start, int limit) throws IOException {
            while (at == bytes.size() && !ended) {
                earlierBytes += at;
                at = 0;
                bytes.clear();
                advance();
            }
            if (at == bytes.size() && failure != null) {
                throw failure;
            }
            int length = Math.min(limit, bytes.size() - at);
            System.arraycopy(bytes.array(), at, target, start, length);
            at += length;
            return length == 0 ? -1 : length;
        }
    }

    private final class Part {
        private final Stored stored;

        /// Whether all of it has been cut, so that reading it does not touch the source.
        private final boolean independent;

        private final Deque<ByteBuffer> ahead = new ArrayDeque<>();
        private @Nullable Future<Boolean> task;
        private @Nullable InputStream decoder;
        private @Nullable IOException failure;
        private boolean closed;

        Part(Stored stored) {
            this.stored = stored;
            this.independent = stored.ended;
        }

        private InputStream decoder() throws IOException {
            if (decoder == null) {
                decoder = codec.decode(stored);
            }
            return decoder;
        }

        synchronized boolean decodeAhead() {
            try {
                for (int room = plainBytes; room > 0 && !closed; room -= BLOCK_BYTES) {
                    byte[] block = pool.take();
                    ahead.add(ByteBuffer.wrap(block, 0, decoder().readNBytes(block, 0, Math.min(room, BLOCK_BYTES))));
                    if (ahead.getLast().limit() < BLOCK_BYTES) {
                        break;
                    }
                }
            } catch (IOException e) {
                failure = e;
            }
            return true;
        }

        int read(byte[] target, int start, int limit) throws IOException {
            if (task != null) {
                var _ = threads.await(task);
                task = null;
            }
            while (!ahead.isEmpty() && !ahead.element().hasRemaining()) {
                pool.give(ahead.remove().array());
            }
            if (!ahead.isEmpty()) {
                int length = Math.min(limit, ahead.element().remaining());
                ahead.element().get(target, start, length);
                return length;
            }
            if (failure != null) {
                throw failure;
            }
            return decoder().read(target, start, limit);
        }

        /// Waits for a task that is running, as a decoder may hold native memory.
        synchronized void close() throws IOException {
            closed = true;
            if (decoder != null) {
                decoder.close();
            }
        }
    }
}
