package dev.millrace.s3;

import dev.millrace.core.store.Location;
import dev.millrace.core.store.StoreProvider;

/// Registers `s3://bucket/key`.
public final class S3Provider implements StoreProvider {
    @Override
    public String scheme() {
        return "s3";
    }

    @Override
    public Location locate(String path) {
        String[] parts = path.split("/", 2);
        return new Location(S3Bucket.named(parts[0]), parts.length == 2 ? parts[1] : "");
    }
}
