package dev.millrace.testkit;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.S3Object;

/// A real MinIO server on a free loopback port. Its helpers use the AWS SDK directly, never millrace's own store.
public final class Minio implements AutoCloseable {
    public static final String ACCESS_KEY = "millrace";
    public static final String SECRET_KEY = "millrace-test-secret";
    public static final String REGION = "us-east-1";

    private static final Duration START_LIMIT = Duration.ofMinutes(1);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(25);
    private static final AtomicInteger BUCKETS = new AtomicInteger();
    private static @Nullable Minio shared;

    private final Path scratch;
    private final URI endpoint;
    private final Process server;
    private final S3Client client;

    private Minio(Path program, Path scratch, Path data) throws IOException {
        this.scratch = scratch;
        this.endpoint = URI.create("http://127.0.0.1:" + Tools.freePort());
        var command = new ProcessBuilder(
                program.toString(),
                "server",
                "--quiet",
                "--address=" + endpoint.getAuthority(),
                "--certs-dir=" + scratch.resolve("certs"),
                data.toString());
        command.environment()
                .putAll(Map.of(
                        "MINIO_ROOT_USER",
                        ACCESS_KEY,
                        "MINIO_ROOT_PASSWORD",
                        SECRET_KEY,
                        "MINIO_UPDATE",
                        "off",
                        "MINIO_BROWSER",
                        "off"));
        this.server =
                command.redirectErrorStream(true).redirectOutput(log().toFile()).start();
        this.client = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .endpointOverride(endpoint)
                .forcePathStyle(true)
                .region(Region.of(REGION))
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY)))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .build();
    }

    /// The one server of this JVM's tests. Do not close it; take a [#newBucket] for each test. Call this outside
    /// static initialisers, where a missing MinIO would fail the class instead of skipping it.
    public static synchronized Minio shared() {
        if (shared == null) {
            shared = start();
        }
        return shared;
    }

    /// Starts a server whose data is removed when it is closed.
    public static Minio start() {
        return launch(null);
    }

    /// Starts a server that keeps its data in `directory`, and serves what an earlier one left there.
    public static Minio start(Path directory) {
        return launch(directory);
    }

    private static Minio launch(@Nullable Path directory) {
        Path program = Optional.of(Tools.directory().resolve("minio/bin/minio"))
                .filter(Files::isExecutable)
                .or(() -> Tools.onPath("minio"))
                .orElseThrow(() -> Tools.missing("minio"));
        try {
            Path scratch = Files.createTempDirectory("millrace-minio");
            Path data = Files.createDirectories(requireNonNullElse(directory, scratch.resolve("data")));
            var minio = new Minio(program, scratch, data);
            Runtime.getRuntime().addShutdownHook(new Thread(minio::close));
            minio.awaitReady();
            return minio;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path log() {
        return scratch.resolve("minio.log");
    }

    private void awaitReady() throws IOException {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (!isReady()) {
            if (!server.isAlive() || Instant.now().isAfter(deadline)) {
                throw new IOException("MinIO did not start: " + Files.readString(log()));
            }
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
    }

    private boolean isReady() {
        try {
            var probe = (HttpURLConnection)
                    endpoint.resolve("/minio/health/cluster").toURL().openConnection();
            return probe.getResponseCode() == HttpURLConnection.HTTP_OK;
        } catch (IOException _) {
            return false;
        }
    }

    /// Such as `http://127.0.0.1:40123`.
    public URI endpoint() {
        return endpoint;
    }

    /// The variables that point a child process at this server, and keep it from any other account or address.
    public Map<String, String> environment() {
        return Map.of(
                "AWS_ENDPOINT_URL",
                endpoint.toString(),
                "AWS_ACCESS_KEY_ID",
                ACCESS_KEY,
                "AWS_SECRET_ACCESS_KEY",
                SECRET_KEY,
                "AWS_REGION",
                REGION,
                "AWS_CONFIG_FILE",
                scratch.resolve("no-aws-config").toString(),
                "AWS_SHARED_CREDENTIALS_FILE",
                scratch.resolve("no-aws-credentials").toString(),
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "NO_GCE_CHECK",
                "true");
    }

    /// For whatever the helpers do not cover.
    public S3Client client() {
        return client;
    }

    /// Makes the bucket unless it exists.
    public void makeBucket(String bucket) {
        if (client.listBuckets().buckets().stream()
                .noneMatch(existing -> existing.name().equals(bucket))) {
            client.createBucket(request -> request.bucket(bucket));
        }
    }

    /// Makes a bucket with a name that this JVM has not used, and returns the name.
    public String newBucket() {
        String bucket = "bucket-" + BUCKETS.incrementAndGet();
        makeBucket(bucket);
        return bucket;
    }

    public void put(String bucket, String key, byte[] content) {
        client.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromBytes(content));
    }

    public void put(String bucket, String key, Path file) {
        client.putObject(request -> request.bucket(bucket).key(key), file);
    }

    public byte[] get(String bucket, String key) {
        return client.getObjectAsBytes(request -> request.bucket(bucket).key(key))
                .asByteArrayUnsafe();
    }

    /// All keys of the bucket, in order.
    public List<String> keys(String bucket) {
        return client
                .listObjectsV2Paginator(request -> request.bucket(bucket).encodingType(EncodingType.URL))
                .contents()
                .stream()
                .map(S3Object::key)
                .toList();
    }

    /// Counts the multipart uploads of one key that are neither completed nor aborted. MinIO finds none by prefix.
    public int openUploads(String bucket, String key) {
        return client.listMultipartUploads(request -> request.bucket(bucket).prefix(key))
                .uploads()
                .size();
    }

    @Override
    public synchronized void close() {
        if (!Files.exists(scratch)) {
            return;
        }
        client.close();
        server.destroyForcibly().onExit().join();
        Tools.deleteTree(scratch);
    }
}
