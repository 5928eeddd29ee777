package dev.millrace.cli.chaos;

import dev.millrace.testkit.ClickHouseServer;
import dev.millrace.testkit.Minio;
import dev.millrace.testkit.google.GoogleStandIn;
import dev.millrace.testkit.relay.HttpRelay;
import dev.millrace.testkit.relay.Mishaps;
import dev.millrace.testkit.relay.Service;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/// The servers of one run, each behind a relay. MinIO and ClickHouse are shared with other runs.
final class Servers implements Closeable {
    final Minio minio = Minio.shared();
    final ClickHouseServer clickHouse = ClickHouseServer.shared();
    final GoogleStandIn google;

    private final Map<Service, HttpRelay> relays = new EnumMap<>(Service.class);
    private final Path keyFile;

    Servers(Path directory) throws IOException {
        google = GoogleStandIn.start(directory.resolve("google"));
        relays.put(Service.S3, new HttpRelay(minio.endpoint()));
        relays.put(Service.GOOGLE, new HttpRelay(google.endpoint()));
        relays.put(Service.CLICKHOUSE, new HttpRelay(URI.create("http://127.0.0.1:" + clickHouse.port())));
        String key = Files.readString(google.keyFile())
                .replace(
                        google.endpoint().getAuthority(),
                        endpoint(Service.GOOGLE).getAuthority());
        keyFile = Files.writeString(directory.resolve("key.json"), key);
    }

    URI endpoint(Service service) {
        return relays.get(service).endpoint();
    }

    void plan(Function<Service, Mishaps> mishaps) {
        relays.forEach((service, relay) -> relay.plan(mishaps.apply(service)));
    }

    /// The variables that lead a process to the relays, and to no other server.
    Map<String, String> environment() {
        Map<String, String> variables = new HashMap<>(minio.environment());
        variables.put("AWS_ENDPOINT_URL", endpoint(Service.S3).toString());
        variables.put("STORAGE_EMULATOR_HOST", endpoint(Service.GOOGLE).toString());
        variables.put("BIGQUERY_EMULATOR_HOST", endpoint(Service.GOOGLE).toString());
        variables.put("GOOGLE_APPLICATION_CREDENTIALS", keyFile.toString());
        return variables;
    }

    @Override
    public void close() throws IOException {
        try (google) {
            for (HttpRelay relay : relays.values()) {
                relay.close();
            }
        }
    }
}
