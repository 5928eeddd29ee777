package dev.millrace.testkit.google.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.testkit.google.disk.Blob;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/// A file that a job reads: an object, or the bytes that were uploaded with the job.
public record SourceFile(String uri, Blob content) {
    private static final int BUFFER = 1 << 16;

    /// Told by the content, never by the name.
    boolean isGzip() throws IOException {
        try (InputStream in = content.open()) {
            return in.read() == 0x1F && in.read() == 0x8B;
        }
    }

    InputStream open() {
        return new BufferedInputStream(content.open(), BUFFER);
    }

    /// Reading fails at invalid UTF-8, and at a second gzip member.
    Reader openText() throws IOException {
        InputStream in = open();
        if (isGzip()) {
            var members = new AtomicInteger();
            in = GzipCompressorInputStream.builder()
                    .setInputStream(in)
                    .setDecompressConcatenated(true)
                    .setOnMemberStart(_ -> {
                        if (members.incrementAndGet() > 1) {
                            throw new IOException("The gzip file has several members");
                        }
                    })
                    .get();
        }
        return new InputStreamReader(in, UTF_8.newDecoder());
    }
}
