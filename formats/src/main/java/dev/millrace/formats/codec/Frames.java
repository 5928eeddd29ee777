package dev.millrace.formats.codec;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.error.MillraceException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/// Reads a file of one or more frames to its very end, and words what the libraries throw. A frame is whatever one
/// library stream takes. A file of no bytes has no frames.
final class Frames extends BlockInputStream {
    private static final int BUFFER_BYTES = 1 << 16;

    /// Starts on the frame that comes next.
    interface Opener {
        /// @param source supports marks, and is not closed with the result
        InputStream open(InputStream source) throws IOException;
    }

    private final String codec;
    private final InputStream encoded;
    private final InputStream source;
    private final Opener opener;
    private @Nullable InputStream frame;

    Frames(String codec, InputStream encoded, Opener opener) {
        this.codec = codec;
        this.encoded = encoded;
        this.opener = opener;
        this.source = new BufferedInputStream(encoded, BUFFER_BYTES) {
            @Override
            public void close() {}
        };
    }

    /// Returns the next bytes, or as many as there are, and leaves them to be read.
    static byte[] peek(InputStream source, int count) throws IOException {
        source.mark(count);
        byte[] next = source.readNBytes(count);
        source.reset();
        return next;
    }

    static IOException badStart() {
        return new IOException("a frame does not start as one should");
    }

    static byte[] take(InputStream source, int count) throws IOException {
        byte[] bytes = source.readNBytes(count);
        if (bytes.length < count) {
            throw new EOFException();
        }
        return bytes;
    }

    @Override
    protected int readSome(byte[] target, int start, int limit) throws IOException {
        try {
            return readFrames(target, start, limit);
        } catch (MillraceException e) {
            throw e;
        } catch (EOFException e) {
            throw new IOException("the " + codec + " data is truncated", e);
        } catch (IOException | RuntimeException e) {
            String reason = requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
            throw new IOException("the data is not whole and valid " + codec + ": " + reason, e);
        }
    }

    private int readFrames(byte[] target, int start, int limit) throws IOException {
        while (frame != null || peek(source, 1).length > 0) {
            if (frame == null) {
                frame = opener.open(source);
            }
            int length = frame.read(target, start, limit);
            if (length > 0) {
                return length;
            }
            if (length < 0) {
                frame.close();
                frame = null;
            }
        }
        return -1;
    }

    @Override
    public void close() throws IOException {
        try (encoded) {
            if (frame != null) {
                frame.close();
            }
        }
    }
}
