package dev.millrace.embulk.aws;

import dev.millrace.core.remote.Retries;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.s3.CannedAcl;
import dev.millrace.s3.Endpoints;
import dev.millrace.s3.HttpProxy;
import dev.millrace.s3.S3Bucket;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Reads which bucket a plugin uses and how it is reached.
public final class BucketOptions {
    private static final int MAX_PORT = 65_535;

    private BucketOptions() {}

    public static S3Bucket forReading(Section options) {
        return bucket(options)
                .withRetries(new Retries(
                        options.integer("maximum_retries", 7, 0),
                        Duration.ofMillis(options.integer("initial_retry_interval_millis", 2000, 0)),
                        Duration.ofMillis(options.integer("maximum_retry_interval_millis", 480_000, 0))));
    }

    public static S3Bucket forWriting(Section options) {
        S3Bucket bucket = bucket(options);
        Integer oldPort = port(options, "proxy_port");
        Optional<HttpProxy> oldProxy =
                options.find("proxy_host").map(host -> new HttpProxy(host.text(), oldPort, true, null, null));
        return bucket.withProxy(bucket.proxy() != null ? bucket.proxy() : oldProxy.orElse(null))
                .withAcl(options.find("canned_acl").map(BucketOptions::acl).orElse(null));
    }

    private static S3Bucket bucket(Section options) {
        return options.require("bucket")
                .parse(S3Bucket::named)
                .withEndpoint(options.find("endpoint")
                        .map(value -> value.parse(Endpoints::parse))
                        .orElse(null))
                .withRegion(options.find("region").map(Value::text).orElse(null))
                .withCredentials(AuthMethod.credentials(options))
                .withProxy(options.find("http_proxy")
                        .map(value -> proxy(value.section()))
                        .orElse(null));
    }

    private static HttpProxy proxy(Section options) {
        return new HttpProxy(
                options.require("host").text(),
                port(options, "port"),
                options.flag("https", true),
                options.find("user").map(Value::text).orElse(null),
                options.find("password").map(Value::secret).orElse(null));
    }

    private static @Nullable Integer port(Section options, String key) {
        return options.find(key).map(value -> value.integer(1, MAX_PORT)).orElse(null);
    }

    private static CannedAcl acl(Value value) {
        return value.choice(Map.of(
                "Private", CannedAcl.PRIVATE,
                "PublicRead", CannedAcl.PUBLIC_READ,
                "PublicReadWrite", CannedAcl.PUBLIC_READ_WRITE,
                "AuthenticatedRead", CannedAcl.AUTHENTICATED_READ,
                "AwsExecRead", CannedAcl.AWS_EXEC_READ,
                "BucketOwnerRead", CannedAcl.BUCKET_OWNER_READ,
                "BucketOwnerFullControl", CannedAcl.BUCKET_OWNER_FULL_CONTROL,
                "LogDeliveryWrite", CannedAcl.LOG_DELIVERY_WRITE));
    }
}
