package dev.millrace.core.store;

import java.io.Serializable;

/// A key, or a pattern of keys, in a store.
public record Location(StoreSpec store, String key) implements Serializable {}
