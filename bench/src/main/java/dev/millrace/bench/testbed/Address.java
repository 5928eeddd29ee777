package dev.millrace.bench.testbed;

import dev.millrace.testkit.ClickHouse;
import dev.millrace.testkit.Minio;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Where data is read or written. A path or key may hold a `*`.
public sealed interface Address {
    /// As millrace, DuckDB and Polars take it.
    String location();

    record Local(Path path) implements Address {
        @Override
        public String location() {
            return path.toString();
        }
    }

    /// Files sent to standard input, one after another.
    record Piped(List<Path> files) implements Address {
        @Override
        public String location() {
            return "-";
        }
    }

    record Remote(URI endpoint, String bucket, String key) implements Address {
        @Override
        public String location() {
            return "s3://" + bucket + "/" + key;
        }

        public String url() {
            return endpoint + "/" + bucket + "/" + key;
        }
    }

    /// The ClickHouse table function for this address, where `arguments` follow the location and keys.
    default String tableFunction(String... arguments) {
        return (this instanceof Remote ? "s3(" : "file(") + arguments(arguments) + ")";
    }

    /// What stands in the parentheses of a table function or engine.
    default String arguments(String... arguments) {
        Stream<String> first = this instanceof Remote remote
                ? Stream.of(remote.url(), Minio.ACCESS_KEY, Minio.SECRET_KEY)
                : Stream.of(location());
        return Stream.concat(first, Stream.of(arguments))
                .map(ClickHouse::literal)
                .collect(Collectors.joining(", "));
    }
}
