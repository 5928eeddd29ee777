package dev.millrace.bench.workload;

/// Where a tool finds its input.
public enum Place {
    LOCAL,
    /// Standard input.
    PIPE,
    /// MinIO on loopback.
    S3,
    /// MinIO through the slow link.
    LINK,
    /// The same, with one answer in a hundred held back for seconds.
    STALLS;

    public boolean isRemote() {
        return this == S3 || this == LINK || this == STALLS;
    }
}
