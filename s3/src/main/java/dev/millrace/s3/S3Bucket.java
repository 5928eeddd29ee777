package dev.millrace.s3;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.net.URI;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A bucket and how to reach it.
///
/// @param endpoint an `http` or `https` URL; null for `AWS_ENDPOINT_URL_S3`, `AWS_ENDPOINT_URL` or else Amazon's own
/// @param region where to look first; null for the SDK's setting, if there is one. A bucket elsewhere is still found.
/// @param proxy null for the JVM's and the environment's proxy settings
/// @param acl for the objects written; null to send none
public record S3Bucket(
        String name,
        @Nullable URI endpoint,
        @Nullable String region,
        S3Credentials credentials,
        @Nullable HttpProxy proxy,
        @Nullable CannedAcl acl,
        Retries retries)
        implements StoreSpec {
    /// Wider than Amazon's rule for new buckets, since old buckets and other stores allow more.
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,254}");

    public S3Bucket {
        if (!NAME.matcher(name).matches()) {
            // Whatever precedes an @ may be a pair of keys.
            throw new UsageException(
                    name.contains("@") || name.contains(":")
                            ? "a bucket's name cannot hold keys or a port; set AWS_ACCESS_KEY_ID,"
                                    + " AWS_SECRET_ACCESS_KEY and AWS_ENDPOINT_URL instead"
                            : Messages.quote(name) + " is not the name of a bucket");
        }
        if (endpoint != null) {
            Endpoints.check(endpoint);
        }
    }

    /// The bucket as the AWS settings of the environment describe it.
    public static S3Bucket named(String name) {
        return new S3Bucket(name, null, null, new S3Credentials.DefaultChain(), null, null, Retries.DEFAULT);
    }

    public S3Bucket withEndpoint(@Nullable URI value) {
        return new S3Bucket(name, value, region, credentials, proxy, acl, retries);
    }

    public S3Bucket withRegion(@Nullable String value) {
        return new S3Bucket(name, endpoint, value, credentials, proxy, acl, retries);
    }

    public S3Bucket withCredentials(S3Credentials value) {
        return new S3Bucket(name, endpoint, region, value, proxy, acl, retries);
    }

    public S3Bucket withProxy(@Nullable HttpProxy value) {
        return new S3Bucket(name, endpoint, region, credentials, value, acl, retries);
    }

    public S3Bucket withAcl(@Nullable CannedAcl value) {
        return new S3Bucket(name, endpoint, region, credentials, proxy, value, retries);
    }

    public S3Bucket withRetries(Retries value) {
        return new S3Bucket(name, endpoint, region, credentials, proxy, acl, value);
    }

    /// The name by which users know a key of this bucket.
    String describe(String key) {
        return "s3://" + name + "/" + Messages.printable(key);
    }

    @Override
    public Store open(JobContext context) {
        return new S3Store(this, context);
    }
}
