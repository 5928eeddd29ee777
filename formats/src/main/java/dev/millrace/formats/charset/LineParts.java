package dev.millrace.formats.charset;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.DecodeThreads;
import dev.millrace.formats.codec.Cutter;
import dev.millrace.formats.codec.Parts;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;

/// Transcodes one file on several threads, in parts that end with a line. Each part starts with its offset in the file,
/// for error messages.
record LineParts(String charsetName) implements Codec {
    private static final int STEP_BYTES = 32 << 10;

    static InputStream decode(InputStream encoded, Charset charset, DecodeThreads threads) throws IOException {
        return threads.count() > 1 && CharacterTable.isStateless(charset)
                ? Parts.decode(new LineParts(charset.name()), new LineCutter(), encoded, threads)
                : new TranscodingStream(encoded, charset, 0);
    }

    @Override
    public InputStream decode(InputStream part) throws IOException {
        return new TranscodingStream(part, Charset.forName(charsetName), new DataInputStream(part).readLong());
    }

    @Override
    public Encoder newEncoder() {
        throw new IllegalStateException("parts are only read");
    }

    private static final class LineCutter implements Cutter {
        private long offset;

        @Override
        public void startPart(ByteOutput part) {
            part.write(ByteBuffer.allocate(Long.BYTES).putLong(offset).array());
        }

        @Override
        public boolean advance(InputStream source, ByteOutput part) throws IOException {
            int start = part.size();
            byte[] bytes = part.reserve(STEP_BYTES);
            source.mark(STEP_BYTES);
            int read = source.readNBytes(bytes, start, STEP_BYTES);
            int lines = read;
            while (lines > 0 && bytes[start + lines - 1] != '\n' && bytes[start + lines - 1] != '\r') {
                lines--;
            }
            int moved = lines > 0 ? lines : read;
            source.reset();
            source.skipNBytes(moved);
            part.setSize(start + moved);
            offset += moved;
            return lines > 0;
        }
    }
}
