package dev.millrace.google.storage;

import dev.millrace.core.store.Location;
import dev.millrace.core.store.StoreProvider;
import dev.millrace.google.client.GoogleAccess;

/// Registers `gs://bucket/key`.
public final class GcsProvider implements StoreProvider {
    @Override
    public String scheme() {
        return "gs";
    }

    @Override
    public Location locate(String path) {
        String[] parts = path.split("/", 2);
        return new Location(
                GcsBucket.named(parts[0], GoogleAccess.fromEnvironment()), parts.length == 2 ? parts[1] : "");
    }
}
