package dev.millrace.formats.codec;

import dev.millrace.core.bytes.ByteOutput;
import java.io.IOException;
import java.io.InputStream;

/// Cuts between frames. The blocks within one refer to each other.
final class ZstandardCutter implements Cutter {
    private static final int MAGIC = 0xFD2FB528;
    private static final int SINGLE_SEGMENT = 0x20;
    private static final int HAS_CHECKSUM = 0x04;
    private static final int BLOCK_HEADER_BYTES = 3;
    private static final int REPEATED_BYTE = 1;

    private boolean inFrame;
    private int checksumBytes;

    @Override
    public boolean advance(InputStream source, ByteOutput part) throws IOException {
        if (inFrame) {
            int header = Cutter.copyNumber(source, BLOCK_HEADER_BYTES, part);
            inFrame = (header & 1) == 0;
            int size = ((header >>> 1) & 3) == REPEATED_BYTE ? 1 : header >>> 3;
            Cutter.copy(source, size + (inFrame ? 0 : checksumBytes), part);
        } else if (!Cutter.skipFrame(source)) {
            copyHeader(source, part);
            inFrame = true;
        }
        return !inFrame;
    }

    private void copyHeader(InputStream source, ByteOutput part) throws IOException {
        if (Cutter.copyNumber(source, Integer.BYTES, part) != MAGIC) {
            throw Frames.badStart();
        }
        int flags = Cutter.copyNumber(source, 1, part);
        int windowBytes = (flags & SINGLE_SEGMENT) == 0 ? 1 : 0;
        int dictionaryBytes = (1 << (flags & 3)) >> 1;
        int sizeBytes = flags >>> 6 == 0 ? 1 - windowBytes : 1 << (flags >>> 6);
        Cutter.copy(source, windowBytes + dictionaryBytes + sizeBytes, part);
        checksumBytes = (flags & HAS_CHECKSUM) == 0 ? 0 : Integer.BYTES;
    }
}
