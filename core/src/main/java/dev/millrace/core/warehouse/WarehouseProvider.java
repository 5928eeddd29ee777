package dev.millrace.core.warehouse;

import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.FileType;
import dev.millrace.core.job.Sink;
import dev.millrace.core.store.Location;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/// Registers the URI scheme of a warehouse through `ServiceLoader`. Making a provider must load no client library.
public interface WarehouseProvider {
    /// The scheme in lower case, such as `bigquery`.
    String scheme();

    /// Resolves what follows `scheme://`.
    Sink sink(String path, Options options);

    /// What a user has said about a load on the command line.
    ///
    /// @param type of the files in which rows travel; the warehouse chooses what it leaves open
    /// @param staging where those files wait for the warehouse
    record Options(WriteMode mode, FileType type, @Nullable Location staging) {}

    /// The sink of a destination such as `bigquery://project/dataset/table`, if it names a warehouse.
    static Optional<Sink> sinkFor(String destination, Options options) {
        String[] parts = destination.split("://", 2);
        if (parts.length == 2) {
            for (WarehouseProvider provider : ServiceLoader.load(WarehouseProvider.class)) {
                if (provider.scheme().equalsIgnoreCase(parts[0])) {
                    return Optional.of(provider.sink(parts[1], options));
                }
            }
        }
        return Optional.empty();
    }
}
