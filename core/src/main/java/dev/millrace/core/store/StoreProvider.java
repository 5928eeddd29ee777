package dev.millrace.core.store;

/// Registers a URI scheme through `ServiceLoader`. Making a provider must load no client library.
public interface StoreProvider {
    /// The scheme in lower case, such as `s3`.
    String scheme();

    /// Resolves what follows `scheme://`. The text is taken literally: `?`, `#` and `%` belong to the key.
    Location locate(String path);
}
