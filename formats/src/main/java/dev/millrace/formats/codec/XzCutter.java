package dev.millrace.formats.codec;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.CRC32;

/// Cuts between blocks. Each part gets an index of its own blocks, and the file's index is checked here.
final class XzCutter implements Cutter {
    private static final int HEADER_BYTES = 12;
    private static final int FLAGS_AT = 6;
    private static final int ALIGNMENT = 4;
    private static final int FIRST_COMPRESSED = 0x80;
    private static final int FIRST_WITH_PROPERTIES = 0xC0;

    /// That of the present stream; empty between streams.
    private final ByteOutput header = new ByteOutput();

    private Index ofStream = new Index();
    private Index ofPart = new Index();
    private boolean started;

    // Of the present block; zero between blocks.
    private long storedBytes;
    private long plainBytes;

    @Override
    public void startPart(ByteOutput part) {
        part.write(header.array(), 0, header.size());
        ofPart = new Index();
    }

    @Override
    public boolean advance(InputStream source, ByteOutput part) throws IOException {
        if (storedBytes > 0) {
            return copyChunk(source, part);
        }
        int first = Byte.toUnsignedInt(Frames.peek(source, 1)[0]);
        if (header.size() == 0) {
            startStream(source, part, first == 0 && started);
        } else if (first == 0) {
            endStream(source, part);
        } else {
            storedBytes = (first + 1L) * ALIGNMENT;
            Cutter.copy(source, (int) storedBytes, part);
        }
        return header.size() == 0;
    }

    private void startStream(InputStream source, ByteOutput part, boolean padded) throws IOException {
        if (!padded) {
            started = true;
            Cutter.copy(source, HEADER_BYTES, header);
            ofStream = new Index();
            startPart(part);
        } else if (Words.getInt(Frames.take(source, ALIGNMENT), 0) != 0) {
            throw Frames.badStart();
        }
    }

    private void endStream(InputStream source, ByteOutput part) throws IOException {
        byte[] expected = ofStream.withFooter();
        if (!Arrays.equals(Frames.take(source, expected.length), expected)) {
            throw new IOException("a stream's index or footer does not match its blocks");
        }
        endPart(part);
        header.clear();
    }

    /// A chunk of LZMA2 starts with a byte for its kind, and then its sizes less one. Zero ends the block.
    private boolean copyChunk(InputStream source, ByteOutput part) throws IOException {
        int start = part.size();
        int kind = Cutter.copyNumber(source, 1, part);
        if (kind >= FIRST_COMPRESSED) {
            plainBytes += ((kind & 0x1F) << Short.SIZE) + copySize(source, part);
            Cutter.copy(source, copySize(source, part) + (kind >= FIRST_WITH_PROPERTIES ? 1 : 0), part);
        } else if (kind != 0) {
            int size = copySize(source, part);
            plainBytes += size;
            Cutter.copy(source, size, part);
        }
        storedBytes += part.size() - start;
        if (kind == 0) {
            int check = header.array()[FLAGS_AT + 1] & 0xF;
            int checkBytes = check == 0 ? 0 : Integer.BYTES << ((check - 1) / 3);
            Cutter.copy(source, Math.floorMod(-storedBytes, ALIGNMENT) + checkBytes, part);
            ofStream.add(storedBytes + checkBytes, plainBytes);
            ofPart.add(storedBytes + checkBytes, plainBytes);
            storedBytes = 0;
            plainBytes = 0;
        }
        return kind == 0;
    }

    private static int copySize(InputStream source, ByteOutput part) throws IOException {
        return Character.reverseBytes((char) Cutter.copyNumber(source, Short.BYTES, part)) + 1;
    }

    @Override
    public void endPart(ByteOutput part) {
        if (header.size() > 0) {
            part.write(ofPart.withFooter());
        }
    }

    /// The sizes of some blocks.
    private final class Index {
        private final ByteOutput records = new ByteOutput();
        private long count;

        void add(long stored, long plain) {
            writeNumber(stored, records);
            writeNumber(plain, records);
            count++;
        }

        /// The one way in which a stream of these blocks can end.
        byte[] withFooter() {
            var out = new ByteOutput();
            out.write((byte) 0);
            writeNumber(count, out);
            out.write(records.array(), 0, records.size());
            out.write(new byte[Math.floorMod(-out.size(), ALIGNMENT)]);
            out.writeInt(crc(out));
            var footer = new ByteOutput();
            footer.writeInt(out.size() / ALIGNMENT - 1);
            footer.write(header.array(), FLAGS_AT, Short.BYTES);
            out.writeInt(crc(footer));
            out.write(footer.toByteArray());
            out.write(new byte[] {'Y', 'Z'});
            return out.toByteArray();
        }

        private static void writeNumber(long value, ByteOutput out) {
            long rest = value;
            for (; rest > Byte.MAX_VALUE; rest >>>= 7) {
                out.write((byte) (rest | 0x80));
            }
            out.write((byte) rest);
        }

        private static int crc(ByteOutput bytes) {
            var crc = new CRC32();
            crc.update(bytes.array(), 0, bytes.size());
            return (int) crc.getValue();
        }
    }
}
