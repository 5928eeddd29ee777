package dev.millrace.formats.codec;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Codec;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/// Makes a whole stream of each piece, for the formats in which streams may follow each other.
record StreamEncoder(Opener opener) implements Codec.Encoder {
    /// Starts a stream that will be given `size` bytes.
    interface Opener {
        OutputStream open(OutputStream target, int size) throws IOException;
    }

    @Override
    public void encode(ByteOutput piece, boolean first, ByteOutput out) {
        if (first || piece.size() > 0) {
            try (OutputStream stream = opener.open(appendingTo(out), piece.size())) {
                stream.write(piece.array(), 0, piece.size());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static OutputStream appendingTo(ByteOutput out) {
        return new OutputStream() {
            @Override
            public void write(int value) {
                out.write((byte) value);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                out.write(bytes, offset, length);
            }
        };
    }
}
