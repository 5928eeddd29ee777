package dev.millrace.formats.avro.write;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.formats.block.BlockCodec;
import java.util.concurrent.CompletableFuture;

/// Loads and links Zstandard's library, which takes a tenth of a second, while a job waits for something else.
public final class ZstandardWarmUp implements JobContext.Shared {
    private static final JobContext.Key<ZstandardWarmUp> KEY = _ -> new ZstandardWarmUp();

    /// A failure comes again with the first block, and is reported there.
    private final CompletableFuture<Void> loading = CompletableFuture.runAsync(
                    ZstandardWarmUp::compressAByte, Thread.ofPlatform().daemon().name("warm-up")::start)
            .exceptionally(_ -> null);

    private ZstandardWarmUp() {}

    public static void start(JobContext context) {
        var _ = context.get(KEY);
    }

    private static void compressAByte() {
        try (var compressor = BlockCodec.ZSTD.newCompressor()) {
            var _ = compressor.compress(new byte[1], 0, 1, new ByteOutput());
        }
    }

    /// A process that ended sooner would leave the unpacked file behind.
    @Override
    public void close() {
        loading.join();
    }
}
