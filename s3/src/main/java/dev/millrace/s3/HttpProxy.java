package dev.millrace.s3;

import dev.millrace.core.runtime.Secret;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// A proxy for all requests.
///
/// @param port null for the scheme's usual one
/// @param https whether the connection to the proxy itself uses TLS
public record HttpProxy(
        String host,
        @Nullable Integer port,
        boolean https,
        @Nullable String user,
        @Nullable Secret password) implements Serializable {}
