package dev.millrace.formats.deflate;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Inflates deflate streams, one after another, from one input. Given a [Lookahead], it takes over the blocks that
/// other threads have inflated, and inflates all the others itself; so it alone reports faults.
public final class StreamInflater {
    /// Must stay below the distance of [DistanceTable#UNKNOWN], overrun included.
    private static final int WINDOW_BYTES = 3 * Alphabet.MAX_DISTANCE;

    private final BitInput in;
    private final BlockHeader header = new BlockHeader();
    private final BlockDecoder decoder;
    private final byte[] window = new byte[WINDOW_BYTES + BlockDecoder.OVERRUN_CELLS];
    private final @Nullable Lookahead lookahead;
    private @Nullable Stretch stretch;
    private long inflatedBytes;
    private int delivered;
    private int end;
    private long blockPosition;
    private int storedBytesLeft;
    private boolean moreBlocks = true;
    private @Nullable Runnable blockListener;

    public StreamInflater(BitInput in) {
        this(in, null);
    }

    /// @param in reads the [source][Lookahead#source] of `lookahead`, if there is one
    public StreamInflater(BitInput in, @Nullable Lookahead lookahead) {
        this.in = in;
        this.lookahead = lookahead;
        this.decoder = new ByteDecoder(in, header);
    }

    /// Goes on with a stream between two blocks, whose last content was `history`.
    public void resume(byte[] history) {
        System.arraycopy(history, 0, window, 0, history.length);
        end = history.length;
        delivered = end;
    }

    /// Has `listener` called before each block or run of blocks, when all the content before it has been read.
    public void beforeBlocks(Runnable listener) {
        blockListener = listener;
    }

    /// The content that later blocks may refer to.
    public byte[] history() {
        return Arrays.copyOfRange(window, Math.max(0, end - Alphabet.MAX_DISTANCE), end);
    }

    /// Goes on to a new stream, once the one before has been read to its end.
    public void restart() {
        delivered = 0;
        end = 0;
        moreBlocks = true;
    }

    /// Reads 1 to `limit` bytes. At the end of the stream it returns -1, and leaves the input at the byte after it.
    ///
    /// @throws DeflateException if the stream is damaged
    /// @throws TruncatedException if it is cut short
    public int read(byte[] target, int start, int limit) throws IOException {
        while (delivered == end) {
            if (!advance()) {
                in.skipToByte();
                return -1;
            }
        }
        int count = Math.min(limit, end - delivered);
        System.arraycopy(window, delivered, target, start, count);
        delivered += count;
        inflatedBytes += count;
        return count;
    }

    /// Discards the rest of the stream, and returns the position of its final block. The input stops at the very bit
    /// after that block.
    long skipToEnd() throws IOException {
        while (advance()) {
            delivered = end;
        }
        return blockPosition;
    }

    /// Returns false after the final block.
    private boolean advance() throws IOException {
        if (end >= WINDOW_BYTES) {
            System.arraycopy(window, end - Alphabet.MAX_DISTANCE, window, 0, Alphabet.MAX_DISTANCE);
            end = Alphabet.MAX_DISTANCE;
            delivered = end;
        }
        if (decoder.isOpen()) {
            end = decoder.decode(window, end, WINDOW_BYTES);
        } else if (storedBytesLeft > 0) {
            int count = in.takeBytes(Math.min(storedBytesLeft, WINDOW_BYTES - end));
            System.arraycopy(in.data(), in.byteIndex() - count, window, end, count);
            storedBytesLeft -= count;
            end += count;
        } else if (stretch != null && stretch.hasMore()) {
            end += stretch.read(window, end, WINDOW_BYTES - end);
        } else if (moreBlocks) {
            if (blockListener != null) {
                blockListener.run();
            }
            if (!adoptStretch()) {
                startBlock();
            }
        } else {
            return false;
        }
        return true;
    }

    private boolean adoptStretch() throws IOException {
        stretch = lookahead == null ? null : lookahead.stretchAt(in.streamPosition(), inflatedBytes, window, end);
        if (stretch == null) {
            return false;
        }
        moreBlocks = !stretch.endsStream();
        in.skipTo(stretch.endPosition());
        return true;
    }

    private void startBlock() throws IOException {
        blockPosition = in.position();
        header.read(in);
        moreBlocks = !header.isFinal();
        if (header.isStored()) {
            storedBytesLeft = header.storedBytes();
        } else {
            decoder.open();
        }
    }
}
