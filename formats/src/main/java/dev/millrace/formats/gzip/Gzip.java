package dev.millrace.formats.gzip;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.DecodeThreads;
import dev.millrace.core.format.Restart;
import dev.millrace.formats.deflate.Lookahead;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// gzip. Reads any number of members, and writes one, since some readers stop after the first.
///
/// @param level from 1, the fastest, to 9, the smallest; reading ignores it
public record Gzip(int level) implements Codec {
    /// Several times as fast as zlib's usual level 6, and little larger.
    public static final int DEFAULT_LEVEL = 1;

    /// Inflating in parallel takes 1.3 to 1.7 times the work. Of two cores, the workers need the second.
    private static final int MIN_PARALLEL_THREADS = 3;

    public Gzip {
        if (level < 1 || level > 9) {
            throw new UsageException("the gzip level runs from 1 to 9, not " + level);
        }
    }

    @Override
    public InputStream decode(InputStream encoded) {
        return new GzipStream(encoded);
    }

    @Override
    public InputStream decode(InputStream encoded, DecodeThreads threads) {
        return stream(encoded, threads);
    }

    @Override
    public InputStream decode(
            InputStream encoded, DecodeThreads threads, @Nullable Restart from, Consumer<Restart> found)
            throws IOException {
        return stream(encoded, threads).restarting(from, found);
    }

    private static GzipStream stream(InputStream encoded, DecodeThreads threads) {
        return threads.count() < MIN_PARALLEL_THREADS
                ? new GzipStream(encoded)
                : new GzipStream(new Lookahead(encoded, threads));
    }

    @Override
    public Encoder newEncoder() {
        return new GzipEncoder(level);
    }

    @Override
    public Envelope newEnvelope() {
        return new GzipEnvelope();
    }
}
