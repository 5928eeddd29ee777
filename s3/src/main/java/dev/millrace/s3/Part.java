package dev.millrace.s3;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.Cancellation;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// The bytes of one part of an upload, in pooled blocks that are taken as it fills.
final class Part {
    private final BlockPool pool;
    private final List<byte[]> blocks = new ArrayList<>();
    private long size;

    Part(BlockPool pool) {
        this.pool = pool;
    }

    long size() {
        return size;
    }

    /// The memory that it holds.
    long footprint() {
        return (long) blocks.size() * pool.blockBytes();
    }

    /// Copies as many of the bytes as fit the last block, and returns their number.
    int append(byte[] data, int offset, int length) {
        int used = (int) (size % pool.blockBytes());
        if (used == 0) {
            blocks.add(pool.take());
        }
        int count = Math.min(length, pool.blockBytes() - used);
        System.arraycopy(data, offset, blocks.getLast(), used, count);
        size += count;
        return count;
    }

    void forEachBlock(Consumer<ByteBuffer> action) {
        for (long position = 0; position < size; position += pool.blockBytes()) {
            action.accept(blockFrom(position));
        }
    }

    /// Reads the part from its start, and fails once `stop` is cancelled.
    InputStream newStream(Cancellation stop) {
        return new BlockInputStream() {
            private long position;

            @Override
            protected int readSome(byte[] target, int start, int limit) {
                if (position == size) {
                    return -1;
                }
                stop.throwIfCancelled();
                ByteBuffer block = blockFrom(position);
                int count = Math.min(limit, block.remaining());
                block.get(target, start, count);
                position += count;
                return count;
            }
        };
    }

    private ByteBuffer blockFrom(long position) {
        int offset = (int) (position % pool.blockBytes());
        int length = (int) Math.min(pool.blockBytes() - offset, size - position);
        return ByteBuffer.wrap(blocks.get((int) (position / pool.blockBytes())), offset, length);
    }

    /// Gives the blocks back, and leaves the part empty.
    void release() {
        blocks.forEach(pool::give);
        blocks.clear();
        size = 0;
    }
}
