package dev.millrace.core.http;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.fetch.ChunkStream;
import dev.millrace.core.fetch.ObjectStreams;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Limits;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.runtime.Secret;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Location;
import dev.millrace.core.store.ObjectInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpStoreTest {
    private static final int RANGE_BYTES = 100_000;

    private final byte[] content = new byte[7 * RANGE_BYTES + 11];
    private final WebServer server;
    private JobContext context = newContext(0);

    HttpStoreTest() throws IOException {
        new Random(1).nextBytes(content);
        server = new WebServer(content);
    }

    @AfterEach
    void close() {
        context.close();
        server.close();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"ETag|\"1\"|\"2\"", "Last-Modified|Sat, 02 Jan 2021 10:00:00 GMT|Sat, 02 Jan 2021 10:00:01 GMT"})
    void readsRangesOfOneVersion(String header, String version, String next) {
        server.versionHeaders = Map.of(header, version);
        server.delay = Duration.ofMillis(50);
        Location file = locate(server.url("/a.csv"));
        List<ObjectInfo> objects = select(file);

        assertThat(read(file, objects)).isEqualTo(content);
        assertThat(server.seen).hasSize(1 + 8).extracting(WebServer.Seen::range).contains("bytes=100000-199999");
        assertThat(server.mostAtOnce).hasValueGreaterThan(1);

        server.versionHeaders = Map.of(header, next);
        assertThatThrownBy(() -> read(file, objects)).hasMessageContaining(Fault.CHANGED);
    }

    @ParameterizedTest
    @CsvSource({"false, \"1\"", "true, W/\"1\""})
    void readsOneStreamWithoutRangesOrAStrongVersion(boolean ranges, String etag) {
        server.ranges = ranges;
        server.versionHeaders = Map.of("ETag", etag);
        Location file = locate(server.url("/a.csv"));
        List<ObjectInfo> objects = select(file);

        assertThat(WholeObject.head(file.store(), objects.getFirst(), List.of(), context)
                        .bytes())
                .isEqualTo(content);
        assertThat(read(file, objects)).isEqualTo(content);
        assertThat(read(file, objects)).as("a second scan").isEqualTo(content);
        assertThat(server.seen).extracting(WebServer.Seen::range).containsExactly("bytes=0-0", "", "", "");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCutOrStalledRangeIsTakenUp(boolean stalls) {
        Location file = locate(server.url("/a.csv"), Duration.ofMillis(stalls ? 700 : 30_000));
        List<ObjectInfo> objects = select(file);
        server.stallsAtCut = stalls;
        server.cutsLeft.set(2);

        assertThat(read(file, objects)).isEqualTo(content);
        assertThat(server.seen).hasSizeGreaterThanOrEqualTo(1 + 8 + 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCutStreamIsAnError(boolean chunked) {
        server.ranges = false;
        server.chunked = chunked;
        Location file = locate(server.url("/a.csv?key=hunter2"));
        List<ObjectInfo> objects = select(file);
        server.cutsLeft.set(1);

        assertThatThrownBy(() -> read(file, objects))
                .hasMessage("cannot read " + server.url("/a.csv") + ": the download ended early");
    }

    @Test
    void secretsFollowARedirectOnlyToTheSameServer() throws IOException {
        try (var other = new WebServer(content)) {
            server.answer("/first", 302, "second");
            server.answer("/second", 307, other.url("/a.csv"));
            Location file = locate(server.url("/first?key=hunter2").replace("//", "//me:p%40ss@"));

            assertThat(read(file, select(file))).isEqualTo(content);
            assertThat(server.seen)
                    .contains(
                            new WebServer.Seen("/first?key=hunter2", "bytes=0-0", "Basic bWU6cEBzcw==", "hunter2"),
                            new WebServer.Seen("/second", "bytes=0-0", "Basic bWU6cEBzcw==", "hunter2"));
            assertThat(other.seen)
                    .isNotEmpty()
                    .allMatch(seen ->
                            seen.authorization().isEmpty() && seen.token().isEmpty());
            assertThat(file.toString()).doesNotContain("hunter2", "me:", "bWU6");
        }
    }

    @Test
    void bracesExpandAndNothingElseDoes() {
        Location files = locate(server.url("/{a,b}*.csv?page={1..2}"));

        assertThat(select(files).stream()
                        .map(object -> context.get(files.store()).describe(object.key())))
                .startsWith(server.url("/a*.csv (query 1)"), server.url("/a*.csv (query 2)"));
        assertThat(server.seen)
                .extracting(WebServer.Seen::target)
                .containsExactly("/a*.csv?page=1", "/a*.csv?page=2", "/b*.csv?page=1", "/b*.csv?page=2");
    }

    @ParameterizedTest
    @CsvSource({
        "404, , there is no file at",
        "403, , status 403",
        "503, , tried 3 times",
        "302, /a?key=hunter2, more than 10 times",
        "302, file:///hunter2, no http or https"
    })
    void aRefusalIsExplainedWithoutSecrets(int status, @Nullable String location, String reason) {
        server.answer("/a", status, requireNonNullElse(location, ""));

        assertThatThrownBy(() -> select(locate(server.url("/a?key=hunter2").replace("//", "//me:hunter2@"))))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll(reason, server.url("/a"))
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://",
                "http://me:hunter2/x@127.0.0.1/a",
                "http://127.0.0.1/a?hunter2%",
                "http://127.0.0.1/?hunter2{1..9999999}"
            })
    void aMalformedUrlIsNotRepeated(String url) {
        assertThatThrownBy(() -> select(locate(url)))
                .isInstanceOf(UsageException.class)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aMalformedHeaderIsNotRepeated() {
        for (var header : List.of(Map.of("X: hunter2", new Secret("")), Map.of("X", new Secret("hunter2\n")))) {
            assertThatThrownBy(() -> HttpSite.locate(server.url("/"), header))
                    .isInstanceOf(UsageException.class)
                    .hasMessageNotContaining("hunter2");
        }
    }

    @ParameterizedTest
    @CsvSource({"1, /a", "1, /{1..5}", "3, /{1..2}"})
    void downloadsStayWithinTheirLimit(int limit, String path) {
        context = newContext(limit);
        server.delay = Duration.ofMillis(limit == 1 ? 5 : 50);
        Location files = locate(server.url(path));
        List<ObjectInfo> objects = select(files);

        assertThat(read(files, objects)).hasSize(objects.size() * content.length);
        assertThat(server.mostAtOnce).hasValue(limit);
    }

    @Test
    void aScanThatIsNotBeingReadLeavesTheOnlyConnectionToAnother() {
        context = newContext(1);
        Location file = locate(server.url("/a"));
        List<ObjectInfo> one = select(file);

        try (var _ =
                ObjectStreams.open(file.store(), Collections.nCopies(100, one.getFirst()), _ -> List.of(), context)) {
            assertThat(read(file, Collections.nCopies(3, one.getFirst()))).hasSize(3 * content.length);
        }
        assertThat(server.mostAtOnce).hasValue(1);
    }

    private static JobContext newContext(int downloads) {
        var limits = new Limits(downloads, RANGE_BYTES, 0, 0, false, false);
        return new JobContext(
                Resources.defaults().withMemoryBytes(Resources.MIN_MEMORY_BYTES).withLimits(limits), Log.NONE);
    }

    private static Location locate(String url) {
        return locate(url, Duration.ofSeconds(30));
    }

    private static Location locate(String url, Duration patience) {
        Location location = HttpSite.locate(url, Map.of("X-Token", new Secret("hunter2")));
        var site = (HttpSite) location.store();
        return new Location(
                new HttpSite(site.query(), site.headers(), new Retries(2, Duration.ZERO, Duration.ZERO), patience),
                location.key());
    }

    private List<ObjectInfo> select(Location location) {
        return new Glob(location.key()).select(context.get(location.store()), context);
    }

    private byte[] read(Location location, List<ObjectInfo> objects) {
        var out = new ByteOutput();
        try (ObjectStreams streams = ObjectStreams.open(location.store(), objects, _ -> List.of(), context)) {
            for (int i = 0; i < objects.size(); i++) {
                ChunkStream chunks = streams.nextObject();
                Chunk chunk;
                do {
                    chunk = chunks.next();
                    chunk.moveTo(out.reserve(chunk.length()), out.size());
                    out.setSize(out.size() + chunk.length());
                } while (!chunk.isLast());
            }
        }
        return out.toByteArray();
    }
}
