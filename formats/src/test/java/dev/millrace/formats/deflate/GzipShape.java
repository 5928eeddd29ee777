package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.ByteOutput;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/// Writes gzip files with zlib, laid out as the common tools lay theirs out.
enum GzipShape {
    /// One member of one stream.
    GZIP(Integer.MAX_VALUE, Integer.MAX_VALUE, Deflater.NO_FLUSH),
    /// An empty stored block after each 128 KiB.
    PIGZ(Integer.MAX_VALUE, 128 << 10, Deflater.SYNC_FLUSH),
    /// The same, and no match reaches across them.
    PIGZ_INDEPENDENT(Integer.MAX_VALUE, 128 << 10, Deflater.FULL_FLUSH),
    /// Small members with their size in an extra field, and an empty one at the end.
    BGZIP(65_280, Integer.MAX_VALUE, Deflater.NO_FLUSH),
    /// Files joined by `cat`, each of several blocks.
    JOINED(200_000, 50_000, Deflater.SYNC_FLUSH),
    /// A log that is flushed so often that its blocks use the fixed code.
    FLUSHED_LINES(Integer.MAX_VALUE, 60, Deflater.SYNC_FLUSH),
    TINY_MEMBERS(700, Integer.MAX_VALUE, Deflater.NO_FLUSH);

    private static final String PLAIN_HEADER = "1f8b08000000000000ff";
    private static final String BGZIP_HEADER = "1f8b08040000000000ff060042430200";

    private final int memberBytes;
    private final int flushBytes;
    private final int flush;

    GzipShape(int memberBytes, int flushBytes, int flush) {
        this.memberBytes = memberBytes;
        this.flushBytes = flushBytes;
        this.flush = flush;
    }

    byte[] write(byte[] content, int level) {
        var out = new ByteOutput();
        for (long start = 0; start < content.length; start += memberBytes) {
            writeMember(content, (int) start, (int) Math.min(content.length, start + memberBytes), level, out);
        }
        if (this == BGZIP) {
            writeMember(content, 0, 0, level, out);
        }
        return out.toByteArray();
    }

    private void writeMember(byte[] content, int start, int end, int level, ByteOutput out) {
        byte[] stream = deflate(content, start, end, level);
        byte[] header = HexFormat.of().parseHex(this == BGZIP ? BGZIP_HEADER : PLAIN_HEADER);
        out.write(header);
        if (this == BGZIP) {
            int lastByte = header.length + Short.BYTES + stream.length + Long.BYTES - 1;
            out.write(new byte[] {(byte) lastByte, (byte) (lastByte >>> Byte.SIZE)});
        }
        out.write(stream);
        var crc = new CRC32();
        crc.update(content, start, end - start);
        out.writeInt((int) crc.getValue());
        out.writeInt(end - start);
    }

    private byte[] deflate(byte[] content, int start, int end, int level) {
        var out = new ByteOutput();
        try (var deflater = new Deflater(level, true)) {
            for (long from = start; from < end; from += flushBytes) {
                deflater.setInput(content, (int) from, (int) Math.min(flushBytes, end - from));
                while (!deflater.needsInput()) {
                    Zlib.drain(deflater, flush, out);
                }
            }
            deflater.finish();
            while (!deflater.finished()) {
                Zlib.drain(deflater, Deflater.NO_FLUSH, out);
            }
        }
        return out.toByteArray();
    }
}
