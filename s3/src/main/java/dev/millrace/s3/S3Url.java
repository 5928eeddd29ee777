package dev.millrace.s3;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Percent;
import java.io.Serializable;
import java.net.URI;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A URL of ClickHouse's `S3` engine and `s3` and `gcs` functions, taken apart.
///
/// @param endpoint null for the environment's
/// @param region null unless the host names it
/// @param encodedKey the key as it was written
public record S3Url(
        String bucket, @Nullable URI endpoint, @Nullable String region, String encodedKey) implements Serializable {
    private static final Pattern URL = Pattern.compile("(?is)(s3|gs|gcs|https?)://([^/]+)/?(.*)");
    private static final Pattern VIRTUAL_HOST =
            Pattern.compile("(?i)(.+)\\.((?:s3express[a-z0-9-]*|s3|cos|obs|oss|eos)[.-].+)");
    private static final Pattern AMAZON_REGION =
            Pattern.compile("s3(?:-fips)?(?:\\.dualstack)?[.-]([a-z]+(?:-[a-z]+)+-\\d+)\\.amazonaws\\.com(?:\\.cn)?");
    private static final Pattern SIGNED = Pattern.compile("(?i)[?&](X-Amz-|X-Goog-|AWSAccessKeyId=|Signature=)");
    private static final Pattern VERSION = Pattern.compile("[?&]versionId=");
    private static final Pattern ARCHIVE = Pattern.compile("(?i)\\s::|::\\s|\\.(zip|zipx|7z|tar|tgz|tar\\.\\w+)::");
    private static final String AMAZON = "s3.amazonaws.com";

    /// No message repeats the URL, which may hold keys.
    public static S3Url parse(String url) {
        Matcher parts = URL.matcher(url);
        refuseIf(!parts.matches(), "must look like s3://bucket/key or https://host/bucket/key");
        String scheme = parts.group(1).toLowerCase(Locale.ROOT);
        String host = parts.group(2);
        String path = parts.group(3);
        refuseIf(host.contains("@"), "cannot hold keys; give them as arguments");
        refuseIf(VERSION.matcher(url).find(), "with a versionId is not supported; read the object's present version");
        refuseIf(SIGNED.matcher(url).find(), "cannot be presigned; read it with url()");
        refuseIf(ARCHIVE.matcher(path).find(), "into an archive (::) is not supported; unpack the archive first");
        return switch (scheme) {
            case "s3" -> new S3Url(host, null, null, path);
            case "gs", "gcs" -> new S3Url(host, URI.create("https://storage.googleapis.com"), null, path);
            default -> onHost(scheme, host, path);
        };
    }

    private static S3Url onHost(String scheme, String host, String path) {
        Matcher virtual = VIRTUAL_HOST.matcher(host);
        if (virtual.matches()) {
            return at(scheme, virtual.group(2), virtual.group(1), path);
        }
        String[] segments = path.split("/", 2);
        refuseIf(segments[0].isEmpty(), "must name a bucket, as in https://host/bucket/key");
        return at(scheme, host, segments[0], segments.length == 2 ? segments[1] : "");
    }

    /// Only the SDK's own endpoint follows a bucket to its region, so that is used unless the environment has moved it.
    private static S3Url at(String scheme, String host, String bucket, String key) {
        Matcher regional = AMAZON_REGION.matcher(host.toLowerCase(Locale.ROOT));
        boolean moved = System.getenv("AWS_ENDPOINT_URL") != null || System.getenv("AWS_ENDPOINT_URL_S3") != null;
        URI endpoint = host.equalsIgnoreCase(AMAZON) && !moved ? null : Endpoints.parse(scheme + "://" + host);
        return new S3Url(bucket, endpoint, regional.matches() ? regional.group(1) : null, key);
    }

    private static void refuseIf(boolean wrong, String rule) {
        if (wrong) {
            throw new UsageException("an S3 URL " + rule);
        }
    }

    /// The decoded key, for writing. To read, use [#glob], which knows what was encoded.
    public String key() {
        return Percent.decode(encodedKey);
    }

    public boolean isPattern() {
        return Glob.isPattern(encodedKey);
    }

    public Glob glob() {
        return new Glob(encodedKey, true, false);
    }

    /// The bucket with the environment's credentials.
    public S3Bucket store() {
        return S3Bucket.named(bucket).withEndpoint(endpoint).withRegion(region);
    }
}
