package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.ByteOutput;
import java.io.IOException;

/// Turns a whole deflate stream into a [run][RunCompressor].
/// Only decoding can tell where a block starts or ends, so the stream is inflated once.
final class StreamOpener {
    private final BitInput in = new BitInput();
    private final StreamInflater inflater = new StreamInflater(in);

    /// Changes the stream that `bytes` holds from `start` on.
    void open(ByteOutput bytes, int start) throws IOException {
        in.readInPlace(bytes, start);
        inflater.restart();
        long finalFlag = inflater.skipToEnd();
        byte[] data = bytes.array();
        data[(int) (finalFlag / Byte.SIZE)] &= (byte) ~(1 << (finalFlag % Byte.SIZE));
        bytes.setSize(in.byteIndex());
        var out = new BitOutput(bytes);
        out.write(data[in.byteIndex()] & ((1 << in.bitIndex()) - 1), in.bitIndex());
        BlockWriter.endRun(out);
    }
}
