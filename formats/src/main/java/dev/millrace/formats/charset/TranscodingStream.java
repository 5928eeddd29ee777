package dev.millrace.formats.charset;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.BlockInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// Turns a stream in some charset into UTF-8.
@SuppressWarnings("ByteBufferBackingArray") // The buffers are allocated here, so they have arrays and no offset.
final class TranscodingStream extends BlockInputStream {
    private static final int BUFFER_SIZE = 1 << 15;
    private static final int MAX_UTF8_BYTES_PER_CHAR = 3;

    private final InputStream source;
    private final CharsetDecoder decoder;
    private final @Nullable CharacterTable table;
    private final CharsetEncoder toUtf8 = UTF_8.newEncoder();
    private final ByteBuffer input = ByteBuffer.allocate(BUFFER_SIZE).limit(0);
    private final CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE);
    private final ByteBuffer output =
            ByteBuffer.allocate(MAX_UTF8_BYTES_PER_CHAR * BUFFER_SIZE).limit(0);
    private long bytesRead;
    private boolean sourceEnded;
    private boolean finished;

    /// @param offset where `source` starts in its file
    TranscodingStream(InputStream source, Charset charset, long offset) {
        this.bytesRead = offset;
        this.source = source;
        this.table = CharacterTable.of(charset);
        // A new coder reports faults, where readers and strings replace them.
        this.decoder = charset.newDecoder();
    }

    @Override
    protected int readSome(byte[] target, int start, int limit) throws IOException {
        while (!output.hasRemaining()) {
            if (finished) {
                return -1;
            }
            convert();
        }
        int length = Math.min(limit, output.remaining());
        output.get(target, start, length);
        return length;
    }

    private void convert() throws IOException {
        output.clear();
        if (table != null && chars.position() == 0) {
            table.convert(input, output);
        }
        CoderResult result = decoder.decode(input, chars, sourceEnded);
        if (result.isError()) {
            int at = input.position();
            String bytes = HexFormat.ofDelimiter(" ").formatHex(input.array(), at, at + result.length());
            throw invalid("at byte offset " + (bytesRead - input.remaining()) + " (" + bytes + ")");
        }
        if (result.isUnderflow() && sourceEnded) {
            finished = decoder.flush(chars).isUnderflow();
        } else if (result.isUnderflow()) {
            fill();
        }
        if (toUtf8.encode(chars.flip(), output, finished).isError()) {
            throw invalid("before byte offset " + bytesRead + " (half of a surrogate pair)");
        }
        chars.compact();
        output.flip();
    }

    private void fill() throws IOException {
        input.compact();
        int length = source.read(input.array(), input.position(), input.remaining());
        sourceEnded = length < 0;
        bytesRead += Math.max(0, length);
        input.position(input.position() + Math.max(0, length)).flip();
    }

    private IOException invalid(String where) {
        return new IOException("the data is not valid " + decoder.charset() + " " + where
                + "; name its encoding with --charset, or with charset in a config");
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
