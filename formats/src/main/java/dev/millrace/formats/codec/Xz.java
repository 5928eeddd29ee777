package dev.millrace.formats.codec;

import dev.millrace.core.format.Codec;
import dev.millrace.core.format.CodecProvider;
import dev.millrace.core.format.DecodeThreads;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/// xz. Each piece is written as a stream with a CRC-64.
///
/// @param level from 1, the fastest, to 9; reading ignores it
public record Xz(int level) implements Codec {
    public static final int DEFAULT_LEVEL = 1;

    /// Admits every preset of the `xz` command, whose largest dictionary has 64 MiB.
    private static final int MAX_DECODER_KIB = 100 << 10;

    /// A dictionary larger than a piece would only take memory.
    private static final int DICTIONARY_BYTES = 1 << 20;

    @Override
    public InputStream decode(InputStream encoded) {
        return new Frames("xz", encoded, source -> new XZInputStream(source, MAX_DECODER_KIB, new BasicArrayCache()));
    }

    @Override
    public InputStream decode(InputStream encoded, DecodeThreads threads) throws IOException {
        return Parts.decode(this, new XzCutter(), encoded, threads);
    }

    @Override
    public Encoder newEncoder() {
        var arrays = new BasicArrayCache();
        return new StreamEncoder((target, _) -> {
            var options = new LZMA2Options(level);
            options.setDictSize(DICTIONARY_BYTES);
            return new XZOutputStream(target, options, arrays);
        });
    }

    /// Registers the codec.
    public static final class Provider implements CodecProvider {
        public Provider() {}

        @Override
        public List<String> extensions() {
            return List.of("xz");
        }

        @Override
        public Codec codec() {
            return codec(DEFAULT_LEVEL);
        }

        @Override
        public Codec codec(int level) {
            return new Xz(level);
        }
    }
}
