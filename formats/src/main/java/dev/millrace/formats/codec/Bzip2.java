package dev.millrace.formats.codec;

import dev.millrace.core.format.Codec;
import dev.millrace.core.format.CodecProvider;
import dev.millrace.core.format.DecodeThreads;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/// bzip2. Each piece is written as a stream.
///
/// @param level from 1 to 9, the largest block in units of 100,000 bytes; reading ignores it
public record Bzip2(int level) implements Codec {
    public static final int DEFAULT_LEVEL = 9;

    @Override
    public InputStream decode(InputStream encoded) {
        return new Frames("bzip2", encoded, source -> new BZip2CompressorInputStream(source, true));
    }

    @Override
    public InputStream decode(InputStream encoded, DecodeThreads threads) throws IOException {
        return Parts.decode(this, new Bzip2Cutter(), encoded, threads);
    }

    @Override
    public Encoder newEncoder() {
        return new StreamEncoder((target, size) -> new BZip2CompressorOutputStream(
                target, Math.min(level, BZip2CompressorOutputStream.chooseBlockSize(Math.max(size, 1)))));
    }

    /// Registers the codec.
    public static final class Provider implements CodecProvider {
        public Provider() {}

        @Override
        public List<String> extensions() {
            return List.of("bz2", "bzip2");
        }

        @Override
        public Codec codec() {
            return codec(DEFAULT_LEVEL);
        }

        @Override
        public Codec codec(int level) {
            return new Bzip2(level);
        }
    }
}
