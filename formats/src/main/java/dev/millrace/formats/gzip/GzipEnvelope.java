package dev.millrace.formats.gzip;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.format.Codec;
import dev.millrace.formats.deflate.RunCompressor;
import java.util.zip.CRC32;

/// Makes one gzip member of runs of deflate blocks, none of which is final.
final class GzipEnvelope implements Codec.Envelope {
    /// The magic number, the deflate method, no flags, no time, no hint of the level, and an unknown system.
    private static final byte[] HEADER = {0x1F, (byte) 0x8B, 8, 0, 0, 0, 0, 0, 0, (byte) 0xFF};

    private int crc;

    /// Wraps around at 4 GiB, as the format has it.
    private int length;

    static long summarize(ByteOutput piece) {
        var pieceCrc = new CRC32();
        pieceCrc.update(piece.array(), 0, piece.size());
        return pack((int) pieceCrc.getValue(), piece.size());
    }

    /// A summary is laid out as the trailer is.
    private static long pack(int crc, int length) {
        return Integer.toUnsignedLong(crc) | ((long) length << Integer.SIZE);
    }

    @Override
    public void header(ByteOutput out) {
        out.write(HEADER);
    }

    @Override
    public void add(long summary) {
        int pieceLength = (int) (summary >>> Integer.SIZE);
        crc = Crc32s.join(crc, (int) summary, Integer.toUnsignedLong(pieceLength));
        length += pieceLength;
    }

    @Override
    public long total() {
        return pack(crc, length);
    }

    @Override
    public void trailer(ByteOutput out) {
        RunCompressor.finish(out);
        Words.putLong(out.reserve(Long.BYTES), out.size(), total());
        out.setSize(out.size() + Long.BYTES);
    }
}
