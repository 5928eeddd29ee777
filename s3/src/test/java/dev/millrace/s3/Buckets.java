package dev.millrace.s3;

import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.Secret;
import dev.millrace.testkit.Minio;
import java.net.URI;
import java.time.Duration;

/// Buckets on loopback servers.
final class Buckets {
    static final Retries QUICK_RETRIES = new Retries(3, Duration.ZERO, Duration.ZERO);

    private Buckets() {}

    /// With the keys of [Minio].
    static S3Bucket at(URI endpoint, String name) {
        return S3Bucket.named(name)
                .withEndpoint(endpoint)
                .withRegion(Minio.REGION)
                .withCredentials(new S3Credentials.Basic(new Secret(Minio.ACCESS_KEY), new Secret(Minio.SECRET_KEY)))
                .withRetries(QUICK_RETRIES);
    }
}
