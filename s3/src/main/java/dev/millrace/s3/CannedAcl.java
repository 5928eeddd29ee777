package dev.millrace.s3;

import java.util.Locale;

/// S3's predefined grants for an object.
public enum CannedAcl {
    PRIVATE,
    PUBLIC_READ,
    PUBLIC_READ_WRITE,
    AUTHENTICATED_READ,
    AWS_EXEC_READ,
    BUCKET_OWNER_READ,
    BUCKET_OWNER_FULL_CONTROL,
    LOG_DELIVERY_WRITE;

    /// As in the `x-amz-acl` header, such as `bucket-owner-full-control`.
    String header() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
