package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import java.io.IOException;

/// Turns a whole deflate stream into a run: blocks of which none is final, and that end where a byte does.
/// Only decoding can tell where a block starts or ends, so the stream is inflated once.
final class StreamOpener {
    /// The header bits of a stored block that is not final are all zero.
    private static final int HEADER_BITS = 3;

    /// The length of an empty stored block, and its complement.
    private static final byte[] EMPTY_LENGTH = {0, 0, -1, -1};

    private final BitInput in = new BitInput();
    private final StreamInflater inflater = new StreamInflater(in);

    /// Changes the stream that `bytes` holds from `start` on. An empty stored block pads it to a whole byte.
    void open(ByteOutput bytes, int start) throws IOException {
        in.readInPlace(bytes, start);
        inflater.restart();
        long finalFlag = inflater.skipToEnd();
        byte[] data = bytes.reserve(Long.BYTES);
        data[(int) (finalFlag / Byte.SIZE)] &= (byte) ~(1 << (finalFlag % Byte.SIZE));
        int lastByte = in.byteIndex();
        Words.putInt(data, lastByte, data[lastByte] & ~(-1 << in.bitIndex()));
        bytes.setSize((int) Math.ceilDiv(in.position() + HEADER_BITS, Byte.SIZE));
        bytes.write(EMPTY_LENGTH);
    }
}
