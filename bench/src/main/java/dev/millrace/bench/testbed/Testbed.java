package dev.millrace.bench.testbed;

import dev.millrace.bench.host.FileTrees;
import dev.millrace.bench.input.Dataset;
import dev.millrace.bench.input.InputCache;
import dev.millrace.bench.workload.Operation;
import dev.millrace.bench.workload.Output;
import dev.millrace.bench.workload.Place;
import dev.millrace.bench.workload.Workload;
import dev.millrace.testkit.Minio;
import dev.millrace.testkit.relay.HttpRelay;
import dev.millrace.testkit.relay.Mishap;
import dev.millrace.testkit.relay.Mishaps;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/// MinIO, the slow link and a directory for outputs, for as long as a benchmark runs.
public final class Testbed implements Closeable {
    public static final Duration LINK_LATENCY = Duration.ofMillis(30);
    public static final long LINK_BYTES_PER_SECOND = 50_000_000;

    private static final Duration STALL = Duration.ofSeconds(5);
    private static final int REQUESTS_PER_STALL = 100;
    private static final Path MEMORY_FILE_SYSTEM = Path.of("/dev/shm");
    private static final String OUTPUT = "output/";
    private static final String COPIES = "copies/";

    private final InputCache inputs;
    private final FileChannel lock;
    private final Minio minio;
    private final Buckets buckets;
    private final HttpRelay link;
    private final HttpRelay stalls;
    private final Path scratch;

    public Testbed(InputCache inputs) throws IOException {
        this.inputs = inputs;
        this.lock = lock(Files.createDirectories(inputs.directory()));
        Path objects = inputs.directory().resolve("minio");
        this.minio = Minio.start(objects);
        this.buckets = new Buckets(minio, objects);
        this.link = new HttpRelay(minio.endpoint(), LINK_LATENCY, LINK_BYTES_PER_SECOND);
        this.stalls = new HttpRelay(minio.endpoint(), LINK_LATENCY, LINK_BYTES_PER_SECOND);
        stalls.plan(Mishaps.every(REQUESTS_PER_STALL, new Mishap.Stall(STALL, false)));
        this.scratch = temporaryDirectory(0);
    }

    /// A directory that lasts until the JVM ends, on the memory file system if that has room for `bytes`.
    public static Path temporaryDirectory(long bytes) throws IOException {
        boolean fits = Files.isWritable(MEMORY_FILE_SYSTEM)
                && Files.getFileStore(MEMORY_FILE_SYSTEM).getUsableSpace() >= bytes;
        Path parent = fits ? MEMORY_FILE_SYSTEM : Path.of(System.getProperty("java.io.tmpdir"));
        Path directory = Files.createTempDirectory(parent, "millrace-bench");
        FileTrees.deleteOnExit(directory);
        return directory;
    }

    /// Two servers must not share MinIO's directory.
    private static FileChannel lock(Path directory) throws IOException {
        var channel = FileChannel.open(directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw new IOException("another benchmark is using " + directory);
        }
        return channel;
    }

    public Path scratch() {
        return scratch;
    }

    public URI endpoint(Place place) {
        return switch (place) {
            case LINK -> link.endpoint();
            case STALLS -> stalls.endpoint();
            case LOCAL, PIPE, S3 -> minio.endpoint();
        };
    }

    /// The variables that lead a tool to MinIO by way of `place`, and to no other server.
    public Map<String, String> environment(Place place) {
        Map<String, String> variables = new TreeMap<>(minio.environment());
        variables.put("AWS_ENDPOINT_URL", endpoint(place).toString());
        variables.put("TZ", "UTC");
        return variables;
    }

    /// Generates and uploads the input if that is still to do.
    public Trial prepare(Workload workload) throws IOException {
        Dataset dataset = inputs.get(workload.input());
        Optional<Trial.Destination> destination = switch (workload.operation()) {
            case Operation.Scan _, Operation.SumRevenue _ -> Optional.empty();
            case Operation.Rewrite(Output output, Place place) ->
                Optional.of(new Trial.Destination(output(place, "result" + output.extension()), output));
        };
        return new Trial(
                workload, dataset, provide(dataset, workload.place(), workload.copies()), destination, scratch);
    }

    /// Returns an address that yields the dataset `copies` times over.
    public Address provide(Dataset dataset, Place place, int copies) throws IOException {
        if (place == Place.PIPE) {
            List<Path> files =
                    dataset.files().stream().map(dataset.directory()::resolve).toList();
            return new Address.Piped(Collections.nCopies(copies, files).stream()
                    .flatMap(List::stream)
                    .toList());
        }
        if (place.isRemote()) {
            buckets.upload(dataset);
        }
        if (copies > 1) {
            return copy(dataset, place, copies);
        }
        String pattern = dataset.input().pattern();
        return place.isRemote()
                ? new Address.Remote(endpoint(place), Buckets.INPUTS, pattern)
                : new Address.Local(dataset.directory().resolve(pattern));
    }

    /// Local copies are links; objects have to be copied in earnest.
    private Address copy(Dataset dataset, Place place, int copies) throws IOException {
        Files.createDirectories(scratch.resolve(COPIES));
        for (int copy = 0; copy < copies; copy++) {
            for (String file : dataset.files()) {
                String name = COPIES + copy + "-" + Path.of(file).getFileName();
                if (place.isRemote()) {
                    buckets.copyToScratch(file, name);
                } else {
                    Files.createSymbolicLink(
                            scratch.resolve(name), dataset.directory().resolve(file));
                }
            }
        }
        return scratch(place, COPIES + "*");
    }

    private Address scratch(Place place, String name) {
        return place.isRemote()
                ? new Address.Remote(endpoint(place), Buckets.SCRATCH, name)
                : new Address.Local(scratch.resolve(name));
    }

    /// Where a tool may write, until the outputs are cleared.
    public Address output(Place place, String name) {
        return scratch(place, OUTPUT + name);
    }

    /// The size of each object among the outputs.
    public List<Long> outputObjectSizes() {
        return buckets.sizes(Buckets.SCRATCH, OUTPUT);
    }

    /// The size of a file or object that a tool wrote.
    public long size(Address output) throws IOException {
        return output instanceof Address.Remote object ? buckets.size(object) : Files.size(Path.of(output.location()));
    }

    /// Leaves empty destinations, so that no tool pays for removing another's output or is credited with it.
    public void clearOutputs() throws IOException {
        buckets.delete(Buckets.SCRATCH, OUTPUT);
        FileTrees.empty(Files.createDirectories(scratch.resolve(OUTPUT)));
    }

    /// Frees the space that a workload's outputs and copies took.
    public void clear() throws IOException {
        buckets.clearScratch();
        FileTrees.delete(scratch.resolve(OUTPUT));
        FileTrees.delete(scratch.resolve(COPIES));
    }

    @Override
    public void close() throws IOException {
        try (lock;
                minio;
                link;
                stalls) {
            clear();
        }
    }
}
