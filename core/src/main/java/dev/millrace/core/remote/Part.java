package dev.millrace.core.remote;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// The bytes of one upload request, in pooled blocks that are taken as it fills.
public final class Part {
    private final BlockPool pool;
    private final List<byte[]> blocks = new ArrayList<>();
    private long size;

    Part(BlockPool pool) {
        this.pool = pool;
    }

    public long size() {
        return size;
    }

    /// The memory that it holds.
    long footprint() {
        return (long) blocks.size() * pool.blockBytes();
    }

    /// Appends a copy of the bytes.
    public void write(byte[] data, int offset, int length) {
        for (int done = 0; done < length; ) {
            int used = (int) (size % pool.blockBytes());
            if (used == 0) {
                blocks.add(pool.take());
            }
            int count = Math.min(length - done, pool.blockBytes() - used);
            System.arraycopy(data, offset + done, blocks.getLast(), used, count);
            size += count;
            done += count;
        }
    }

    public void forEachBlock(Consumer<ByteBuffer> action) {
        for (long position = 0; position < size; position += pool.blockBytes()) {
            action.accept(blockFrom(position));
        }
    }

    /// Reads the part from `offset` on, and fails once `stop` is cancelled. Its `transferTo` copies nothing.
    public InputStream newStream(long offset, Cancellation stop) {
        return new BlockInputStream() {
            private long position = offset;

            @Override
            protected int readSome(byte[] target, int start, int limit) {
                if (position == size) {
                    return -1;
                }
                ByteBuffer piece = next(limit);
                int count = piece.remaining();
                piece.get(target, start, count);
                return count;
            }

            @Override
            public long transferTo(OutputStream out) throws IOException {
                long start = position;
                while (position < size) {
                    byte[] block = blocks.get((int) (position / pool.blockBytes()));
                    ByteBuffer piece = next(block.length);
                    out.write(block, piece.position(), piece.remaining());
                }
                return size - start;
            }

            private ByteBuffer next(int limit) {
                stop.throwIfCancelled();
                ByteBuffer rest = blockFrom(position);
                rest.limit(rest.position() + Math.min(limit, rest.remaining()));
                position += rest.remaining();
                return rest;
            }
        };
    }

    private ByteBuffer blockFrom(long position) {
        int offset = (int) (position % pool.blockBytes());
        int length = (int) Math.min(pool.blockBytes() - offset, size - position);
        return ByteBuffer.wrap(blocks.get((int) (position / pool.blockBytes())), offset, length);
    }

    /// Gives the blocks back, and leaves the part empty.
    public void release() {
        blocks.forEach(pool::give);
        blocks.clear();
        size = 0;
    }

    byte[] toByteArray() {
        ByteBuffer copy = ByteBuffer.allocate(Math.toIntExact(size));
        forEachBlock(copy::put);
        return copy.array();
    }
}
