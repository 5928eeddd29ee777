package dev.millrace.core.fetch;

import dev.millrace.core.error.JobException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.runtime.BlockPool;
import java.io.IOException;
import java.io.InputStream;

/// Cuts a stream into blocks, on the caller's thread.
final class StreamChunks implements ChunkStream {
    private final InputStream stream;
    private final String name;
    private final BlockPool pool;
    private final Runnable onRelease;

    /// @param onRelease runs each time that a block has been moved out
    StreamChunks(InputStream stream, String name, BlockPool pool, Runnable onRelease) {
        this.stream = stream;
        this.name = name;
        this.pool = pool;
        this.onRelease = onRelease;
    }

    @Override
    public Chunk next() {
        byte[] block = pool.take();
        try {
            int length = stream.readNBytes(block, 0, block.length);
            return new Block(block, length, length < block.length, () -> {
                pool.give(block);
                onRelease.run();
            });
        } catch (IOException e) {
            throw JobException.cannot("read " + name, e);
        }
    }
}
