package dev.millrace.s3;

import dev.millrace.core.runtime.Secret;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// Where the keys that sign requests come from. Temporary keys are renewed while a job runs, where the source can.
public sealed interface S3Credentials extends Serializable {
    /// The AWS SDK's chain: system properties, environment, web identity, profile, container, instance.
    record DefaultChain() implements S3Credentials {}

    record Basic(Secret accessKeyId, Secret secretAccessKey) implements S3Credentials {}

    record Session(Secret accessKeyId, Secret secretAccessKey, Secret sessionToken) implements S3Credentials {}

    /// @param file the path of a credentials file; null for the SDK's usual files
    record Profile(@Nullable String file, String name) implements S3Credentials {}

    /// `AWS_ACCESS_KEY_ID`, `AWS_SECRET_ACCESS_KEY` and `AWS_SESSION_TOKEN`.
    record Environment() implements S3Credentials {}

    /// `aws.accessKeyId`, `aws.secretAccessKey` and `aws.sessionToken`.
    record SystemProperties() implements S3Credentials {}

    /// The role of the EC2 instance.
    record Instance() implements S3Credentials {}

    /// Requests are not signed.
    record Anonymous() implements S3Credentials {}

    /// A role that is assumed with the keys of the [DefaultChain].
    ///
    /// @param roleArn such as `arn:aws:iam::123456789012:role/loader`
    record AssumeRole(
            String roleArn, String sessionName, @Nullable Secret externalId, Duration duration)
            implements S3Credentials {}
}
