package dev.millrace.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.core.error.JobException;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import dev.millrace.testkit.Minio;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/// A bucket of the real MinIO, behind a relay that records requests and in which a test can plant faults.
abstract class RelayedBucket {
    static final String START = "POST \\S*\\?uploads";
    static final String PART = "PUT \\S*partNumber";
    static final String COMPLETE = "POST \\S*uploadId";

    final Minio minio = Minio.shared();
    final String name = minio.newBucket();
    final JobContext context = new JobContext(Resources.defaults().withMemoryBytes(96 << 20), Log.NONE);
    FakeServer relay;
    S3Bucket bucket;

    @BeforeEach
    final void startRelay() throws IOException {
        relay = new FakeServer(this::forward);
        bucket = Buckets.at(relay.endpoint(), name);
    }

    @AfterEach
    final void stopRelay() throws IOException {
        context.close();
        relay.close();
    }

    final byte[] forward(FakeServer.Request request) throws IOException {
        return request.forwardTo(minio.endpoint());
    }

    final Store store() {
        return context.get(bucket);
    }

    final byte[] read(ObjectInfo object) {
        return WholeObject.read(store(), object, List.of(), InputStream::readAllBytes);
    }

    final StagedObject stage(String key, byte[] content) {
        ObjectWriter writer = store().create(key, content.length);
        try {
            writer.write(content, 0, content.length);
            return Futures.await(writer.finish());
        } catch (JobException e) {
            writer.abort();
            throw e;
        }
    }

    static byte[] random(int size) {
        byte[] content = new byte[size];
        new SplittableRandom(size).nextBytes(content);
        return content;
    }

    /// Changes the text of an answer's headers.
    static byte[] edit(byte[] answer, String regex, String replacement) {
        return new String(answer, ISO_8859_1).replaceFirst(regex, replacement).getBytes(ISO_8859_1);
    }
}
