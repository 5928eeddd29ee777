package dev.millrace.s3;

import static dev.millrace.s3.FakeServer.NO_ANSWER;
import static dev.millrace.s3.FakeServer.answer;
import static dev.millrace.s3.FakeServer.error;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.sync.RequestBody;

class ReadFaultsTest extends RelayedBucket {
    private final byte[] content = random(100_000);

    private ObjectInfo given(String key) {
        minio.put(name, key, content);
        return store().stat(key).orElseThrow();
    }

    private byte[] withoutLast(int count, FakeServer.Request request) throws IOException {
        byte[] whole = forward(request);
        return Arrays.copyOf(whole, whole.length - count);
    }

    @Test
    void aCutDownloadResumesAfterItsLastByteForAsLongAsItAdvances() {
        ObjectInfo object = given("a");
        var missing = new AtomicInteger(content.length);
        relay.intercept("GET", request -> withoutLast(missing.addAndGet(-10_000), request));

        assertThat(read(object)).isEqualTo(content);
        assertThat(relay.requests("GET"))
                .allMatch(request -> object.etag().equals(request.header("If-Match")))
                .extracting(request -> request.header("Range"))
                .isEqualTo(IntStream.range(0, 10)
                        .mapToObj(i -> "bytes=" + i * 10_000 + "-99999")
                        .toList());
    }

    @Test
    void aDownloadThatStopsAdvancingFails() {
        ObjectInfo object = given("a");
        relay.intercept("GET", request -> withoutLast(1, request));

        assertThatThrownBy(() -> read(object))
                .hasMessageStartingWith("cannot read s3://" + name + "/a: ")
                .hasMessageEndingWith("; tried 4 times");
    }

    @Test
    void aResumedDownloadNeverContinuesInAnotherVersion() {
        ObjectInfo object = given("a");
        relay.intercept("GET", 1, request -> {
            byte[] cut = withoutLast(500, request);
            minio.put(name, "a", new byte[content.length]);
            return cut;
        });

        assertThatThrownBy(() -> read(object)).hasMessageContaining("changed while it was being read");
    }

    @ParameterizedTest
    @CsvSource({
        "'(?i)ETag: \"', 'ETag: \"0', changed while it was being read",
        "bytes 0-, bytes 1-, did not answer with the bytes 0-99999",
        "/100000, /100001, did not answer with the bytes 0-99999",
        "Content-Range, X-Other, did not answer with the bytes 0-99999"
    })
    void refusesAnAnswerThatIsNotWhatWasAskedFor(String regex, String replacement, String problem) {
        ObjectInfo object = given("a");
        relay.intercept("GET", request -> edit(forward(request), regex, replacement));

        assertThatThrownBy(() -> read(object)).hasMessageContaining(problem);
    }

    @Test
    void aStoreThatIgnoresRangesServesOnlyWholeObjects() throws IOException {
        var object = new ObjectInfo("a", 5, "\"1\"", Instant.EPOCH, false);
        relay.intercept("GET", _ -> answer(200, "hello"));

        assertThat(read(object)).asString().isEqualTo("hello");
        try (InputStream tail = store().open(object).range(1, 4)) {
            assertThatThrownBy(tail::read).hasMessageContaining("did not answer with the bytes 1-4");
        }
    }

    @Test
    void passingFaultsAreRetriedInOneLayerOnly() {
        ObjectInfo object = given("a");
        relay.intercept("GET", 1, _ -> NO_ANSWER);
        relay.intercept("GET", 2, _ -> error(503, "SlowDown"));
        assertThat(read(object)).isEqualTo(content);
        assertThat(relay.requests("GET")).hasSize(4);

        relay.intercept("GET", _ -> error(500, "InternalError"));
        assertThatThrownBy(() -> store().list("", 0).count())
                .hasMessage("cannot list s3://" + name + "/: No (500 InternalError); tried 4 times");
        assertThat(relay.requests("GET")).hasSize(8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "a b+c/%2F?#é😀", "~!*'(),;:@$=&[]"})
    void theDirectPathAsksForWhatTheSdkWould(String key) {
        ObjectInfo object = given(key);
        assertThat(read(object)).isEqualTo(content);
        relay.intercept("GET", 1, _ -> error(403, "AccessDenied"));
        assertThat(read(object)).isEqualTo(content);
        assertThat(read(object)).isEqualTo(content);

        List<FakeServer.Request> gets = relay.requests("GET");
        assertThat(gets)
                .extracting(get -> get.header("amz-sdk-request") != null)
                .containsExactly(false, false, true, true);
        assertThat(gets.stream().map(get -> get.head().lines().findFirst()).distinct())
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a//b", "a/../b", "./a", "/a"})
    void pathsAreNotNormalised(String key) {
        relay.intercept("GET", _ -> answer(206, "x", "Content-Range: bytes 0-0/1"));
        var object = new ObjectInfo(key, 1, "\"1\"", Instant.EPOCH, false);

        read(object); // Through the SDK, as the first request.
        read(object);

        assertThat(relay.requests("GET"))
                .extracting(get -> URI.create(get.head().split(" ")[1]).getPath())
                .containsExactly("/" + name + "/" + key, "/" + name + "/" + key);
    }

    @Test
    void storedGzipIsNotInflatedOnTheWay() {
        minio.client()
                .putObject(
                        request -> request.bucket(name).key("a").contentEncoding("gzip"),
                        RequestBody.fromBytes(content));

        assertThat(read(store().stat("a").orElseThrow())).isEqualTo(content);
    }

    @Test
    void hundredsOfRangesAreOpenAtOnce() throws IOException {
        ObjectInfo object = given("a");
        ObjectReader reader = context.get(Buckets.at(minio.endpoint(), name)).open(object);
        List<InputStream> open = new ArrayList<>();

        for (int start = 0; start < 300; start++) {
            open.add(reader.range(start, 2));
            assertThat((byte) open.getLast().read()).isEqualTo(content[start]);
        }
        for (int start = 0; start < 300; start++) {
            assertThat(open.get(start).readAllBytes()).containsExactly(content[start + 1]);
        }
    }

    @Test
    void cancellingEndsTheWaitForARetry() {
        bucket = bucket.withRetries(new Retries(1, Duration.ofDays(1), Duration.ofDays(1)));
        var signal = new AtomicReference<Cancellation>();
        try (var job = new JobContext(Resources.defaults(), new Log() {
            @Override
            public boolean isEnabled(Level level) {
                return true;
            }

            @Override
            public void log(Level level, String message) {
                signal.get().cancel("stopped on: " + message);
            }
        })) {
            signal.set(job.cancellation());
            relay.intercept("HEAD", _ -> answer(503, ""));

            assertThatThrownBy(() -> job.get(bucket).stat("a")).hasMessageStartingWith("stopped on: Trying again");
        }
    }
}
