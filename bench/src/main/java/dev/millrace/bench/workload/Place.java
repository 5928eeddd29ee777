package dev.millrace.bench.workload;

/// Where a tool finds its input.
public enum Place {
    LOCAL,
    /// Standard input.
    PIPE,
    /// MinIO on loopback.
    S3,
    /// MinIO through the slow link.
    LINK;

    public boolean isRemote() {
        return this == S3 || this == LINK;
    }
}
