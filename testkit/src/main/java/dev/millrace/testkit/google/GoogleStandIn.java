package dev.millrace.testkit.google;

import dev.millrace.testkit.google.auth.Identity;
import dev.millrace.testkit.google.auth.Permissions;
import dev.millrace.testkit.google.auth.Tokens;
import dev.millrace.testkit.google.bigquery.Catalog;
import dev.millrace.testkit.google.bigquery.DatasetRoutes;
import dev.millrace.testkit.google.bigquery.Quotas;
import dev.millrace.testkit.google.bigquery.TableDataRoute;
import dev.millrace.testkit.google.bigquery.TableRoutes;
import dev.millrace.testkit.google.discovery.Discovery;
import dev.millrace.testkit.google.disk.Disk;
import dev.millrace.testkit.google.faults.Faults;
import dev.millrace.testkit.google.faults.Saboteur;
import dev.millrace.testkit.google.http.Router;
import dev.millrace.testkit.google.http.Violations;
import dev.millrace.testkit.google.job.Backend;
import dev.millrace.testkit.google.job.JobRoutes;
import dev.millrace.testkit.google.job.Jobs;
import dev.millrace.testkit.google.job.StatsRoute;
import dev.millrace.testkit.google.server.BatchRoute;
import dev.millrace.testkit.google.server.Gateway;
import dev.millrace.testkit.google.server.LoopbackServer;
import dev.millrace.testkit.google.server.RecordedRequest;
import dev.millrace.testkit.google.settings.Limits;
import dev.millrace.testkit.google.settings.ServerClock;
import dev.millrace.testkit.google.storage.BucketRoutes;
import dev.millrace.testkit.google.storage.Buckets;
import dev.millrace.testkit.google.storage.ObjectRoutes;
import dev.millrace.testkit.google.upload.Uploads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/// Cloud Storage, BigQuery and the OAuth token endpoint on one loopback port.
///
/// It is stricter than Google: where Google's behaviour is not documented, it accepts only the form that is known to be
/// safe. Its timings say nothing about Google's. It starts empty, and streams objects and rows to and from disk.
public final class GoogleStandIn implements AutoCloseable {
    /// Where buckets and datasets are unless a test says otherwise. In a region, a poll must name the job's location.
    public static final String REGION = "asia-northeast1";

    /// Port 0 picks a free one. Calls are checked against the discovery documents if their directory is given.
    public record Options(int port, Optional<Path> discovery) {
        /// A free port, and the documents in `$MILLRACE_DISCOVERY` if that is set.
        public static Options defaults() {
            return new Options(
                    0,
                    Optional.ofNullable(System.getenv("MILLRACE_DISCOVERY"))
                            .filter(name -> !name.isEmpty())
                            .map(Path::of));
        }

        public Options withPort(int number) {
            return new Options(number, discovery);
        }

        public Options withDiscovery(Path directory) {
            return new Options(port, Optional.of(directory));
        }
    }

    private final Limits limits = new Limits();
    private final ServerClock clock = new ServerClock();
    private final Permissions permissions = new Permissions();
    private final Faults faults = new Faults();
    private final Violations violations = new Violations();
    private final Tokens tokens = new Tokens(limits, clock);
    private final Path directory;
    private final Disk disk;
    private final LoopbackServer server;
    private final Gateway gateway;
    private final Jobs jobs;
    private final StorageView storage;
    private final BigQueryView bigQuery;

    private GoogleStandIn(Path directory, Options options) throws IOException {
        Discovery discovery = options.discovery().map(Discovery::of).orElse(Discovery.NONE);
        this.directory = directory;
        this.server = new LoopbackServer(options.port());
        this.disk = new Disk(directory.resolve("state"));
        var router = new Router();
        var uploads = new Uploads(server.endpoint(), disk, limits, clock);
        var buckets = new Buckets(clock);
        this.gateway = new Gateway(
                router, new Saboteur(faults, tokens, uploads), tokens, discovery, violations, limits, clock);
        this.storage = new StorageView(buckets, uploads, disk);
        tokens.addRoutes(router);
        uploads.addRoutes(router);
        new BatchRoute(gateway, limits).addRoutes(router);
        new BucketRoutes(buckets, permissions, limits).addRoutes(router);
        new ObjectRoutes(buckets, uploads, disk, permissions, limits).addRoutes(router);

        var catalog = new Catalog(directory.resolve("tables"), disk, limits, clock);
        var quotas = new Quotas(limits, clock);
        var backend = new Backend(catalog, buckets, quotas, permissions, limits, clock, disk);
        this.jobs = new Jobs(backend, violations);
        this.bigQuery = new BigQueryView(backend, jobs);
        new DatasetRoutes(catalog, permissions, limits).addRoutes(router);
        new TableRoutes(catalog, quotas, permissions, limits).addRoutes(router);
        new TableDataRoute(catalog, permissions, limits).addRoutes(router);
        new JobRoutes(jobs, uploads, backend).addRoutes(router);
        new StatsRoute(jobs).addRoutes(router);
    }

    /// Starts a server that keeps its files in `directory`. They stay there when it is closed.
    public static GoogleStandIn start(Path directory) {
        return start(directory, Options.defaults());
    }

    public static GoogleStandIn start(Path directory, Options options) {
        return start(directory, options, _ -> {});
    }

    /// Runs `setUp` before any client can see the server or its key file.
    static GoogleStandIn start(Path directory, Options options, Consumer<GoogleStandIn> setUp) {
        try {
            var google = new GoogleStandIn(directory.toAbsolutePath(), options);
            setUp.accept(google);
            google.listen();
            return google;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void listen() throws IOException {
        server.start(gateway);
        URI tokenUri = endpoint().resolve("/token");
        disk.publish(userCredentialsFile(), Identity.userCredentials(tokenUri));
        disk.publish(keyFile(), Identity.serviceAccountKey(tokenUri));
    }

    /// Such as `http://127.0.0.1:40123`.
    public URI endpoint() {
        return server.endpoint();
    }

    public String project() {
        return Identity.PROJECT;
    }

    /// A service account's key, whose `token_uri` is on this server.
    public Path keyFile() {
        return directory.resolve("key.json");
    }

    /// An `authorized_user` file, whose `token_uri` is on this server.
    public Path userCredentialsFile() {
        return directory.resolve("state/user.json");
    }

    /// A new bearer token for every API, for requests that a test makes by hand.
    public String accessToken() {
        return tokens.issue();
    }

    /// The variables that point a child process at this server, and keep it from any other account or address.
    public Map<String, String> environment() {
        return Map.of(
                "STORAGE_EMULATOR_HOST", endpoint().toString(),
                "BIGQUERY_EMULATOR_HOST", endpoint().toString(),
                "GOOGLE_APPLICATION_CREDENTIALS", keyFile().toString(),
                "NO_GCE_CHECK", "true");
    }

    public StorageView storage() {
        return storage;
    }

    public BigQueryView bigQuery() {
        return bigQuery;
    }

    public Faults faults() {
        return faults;
    }

    public Limits limits() {
        return limits;
    }

    public ServerClock clock() {
        return clock;
    }

    public Permissions permissions() {
        return permissions;
    }

    /// Every request so far, calls within batches too, in the order of their answers.
    public List<RecordedRequest> requests() {
        return gateway.requests();
    }

    /// Calls to unknown routes, mismatches with the discovery documents, and features that the stand-in lacks.
    public List<String> violations() {
        return violations.list();
    }

    /// Returns the violations and forgets them, for a test that expects some.
    public List<String> takeViolations() {
        return violations.drain();
    }

    /// Stops the server, and throws an [AssertionError] if there were violations.
    @Override
    public void close() {
        server.close();
        jobs.close();
        List<String> found = violations.drain();
        if (!found.isEmpty()) {
            throw new AssertionError("The Google stand-in met violations:\n  " + String.join("\n  ", found));
        }
    }
}
