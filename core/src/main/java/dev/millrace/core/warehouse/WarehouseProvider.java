package dev.millrace.core.warehouse;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.FileType;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.store.Location;
import dev.millrace.core.type.Schema;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/// Registers the URI scheme of a warehouse through `ServiceLoader`. Making a provider must load no client library.
public interface WarehouseProvider {
    /// The scheme in lower case, such as `bigquery`.
    String scheme();

    /// Resolves what follows `scheme://`.
    Sink sink(String path, Options options);

    /// As [#sink], for reading.
    ///
    /// @param declared the columns to read, and the types to convert them to; null for all, as they are
    default Source source(String path, @Nullable Schema declared) {
        throw new UsageException("a table at " + scheme() + ":// cannot be read, only written");
    }

    /// What a user has said about a load on the command line.
    ///
    /// @param type of the files in which rows travel; the warehouse chooses what it leaves open
    /// @param staging where those files wait for the warehouse
    record Options(WriteMode mode, FileType type, @Nullable Location staging) {}

    /// The sink of a destination such as `bigquery://project/dataset/table`, if it names a warehouse.
    static Optional<Sink> sinkFor(String destination, Options options) {
        return find(destination).map(provider -> provider.sink(path(destination), options));
    }

    /// The provider of an address, if it names a warehouse.
    static Optional<WarehouseProvider> find(String address) {
        String[] parts = address.split("://", 2);
        if (parts.length == 2) {
            for (WarehouseProvider provider : ServiceLoader.load(WarehouseProvider.class)) {
                if (provider.scheme().equalsIgnoreCase(parts[0])) {
                    return Optional.of(provider);
                }
            }
        }
        return Optional.empty();
    }

    /// What follows `scheme://`.
    static String path(String address) {
        return address.split("://", 2)[1];
    }
}
