package dev.millrace.formats.codec;

import dev.millrace.core.bytes.ByteOutput;
import java.io.IOException;
import java.io.InputStream;

/// Cuts between frames, and between the blocks of a frame that has nothing which spans them: no references, no total
/// size and no checksum of the whole.
final class Lz4Cutter implements Cutter {
    private static final int HAS_SIZE = 0x08;
    private static final int HAS_CHECKSUM = 0x04;
    private static final int HAS_DICTIONARY = 0x01;
    private static final int MAX_BLOCK_BYTES = 4 << 20;

    /// That of the present frame; empty between frames.
    private final ByteOutput header = new ByteOutput();

    private int flags;

    @Override
    public void startPart(ByteOutput part) {
        part.write(header.array(), 0, header.size());
    }

    @Override
    public boolean advance(InputStream source, ByteOutput part) throws IOException {
        if (header.size() == 0) {
            return Cutter.skipFrame(source) || copyHeader(source, part);
        }
        int size = Cutter.copyNumber(source, Integer.BYTES, part) & ~Lz4.NOT_COMPRESSED;
        if (size == 0) {
            Cutter.copy(source, bytesFor(HAS_CHECKSUM, Integer.BYTES), part);
            header.clear();
            return true;
        }
        if (size > MAX_BLOCK_BYTES) {
            throw new IOException("a block is larger than any may be");
        }
        Cutter.copy(source, size + bytesFor(Lz4.BLOCK_CHECKSUMS, Integer.BYTES), part);
        return (flags & (Lz4.INDEPENDENT_BLOCKS | HAS_SIZE | HAS_CHECKSUM)) == Lz4.INDEPENDENT_BLOCKS;
    }

    private boolean copyHeader(InputStream source, ByteOutput part) throws IOException {
        if (Cutter.copyNumber(source, Integer.BYTES, header) != Lz4.MAGIC) {
            throw Frames.badStart();
        }
        flags = Cutter.copyNumber(source, 1, header);
        Cutter.copy(source, 2 + bytesFor(HAS_SIZE, Long.BYTES) + bytesFor(HAS_DICTIONARY, Integer.BYTES), header);
        startPart(part);
        return false;
    }

    private int bytesFor(int flag, int bytes) {
        return (flags & flag) == 0 ? 0 : bytes;
    }

    @Override
    public void endPart(ByteOutput part) {
        if (header.size() > 0) {
            part.writeInt(0);
        }
    }
}
