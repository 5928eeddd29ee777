package dev.millrace.s3;

import static dev.millrace.s3.FakeServer.NO_ANSWER;
import static dev.millrace.s3.FakeServer.answer;
import static dev.millrace.s3.FakeServer.error;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UploadFaultsTest extends RelayedBucket {
    private static final int PART_BYTES = 8 << 20;
    private static final Precondition ABSENT = new Precondition.Absent();

    private final byte[] content = random(1_000);

    private void assertPublishes() {
        store().publish(stage("a", content), ABSENT);
        assertThat(minio.get(name, "a")).isEqualTo(content);
        assertThat(minio.openUploads(name, "a")).isZero();
    }

    private void damageFirstPart() {
        relay.intercept(PART, 1, request -> {
            request.body()[7] ^= 1;
            return forward(request);
        });
    }

    @Test
    void aPartDamagedOnTheWayIsCaughtByItsCrcAndSentAgain() {
        damageFirstPart();

        assertPublishes();
        assertThat(relay.requests(PART)).hasSize(2).allSatisfy(part -> {
            assertThat(part.header("x-amz-content-sha256")).isEqualTo("UNSIGNED-PAYLOAD");
            assertThat(part.header("Authorization")).contains("x-amz-checksum-crc32");
        });
    }

    @Test
    void theDirectPathSendsWhatTheSdkWould() {
        relay.intercept(PART, 1, _ -> error(403, "AccessDenied"));

        stage("a b+c/%2F?é", content);

        List<FakeServer.Request> parts = relay.requests(PART);
        assertThat(parts)
                .extracting(part -> part.header("amz-sdk-request") != null)
                .containsExactly(false, true);
        assertThat(parts.stream().map(part -> part.head().lines().findFirst()).distinct())
                .hasSize(1);
        assertThat(parts).allMatch(part -> Arrays.equals(part.body(), content));
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 400, 501})
    void aStoreThatIgnoresOrRefusesCrcGetsMd5(int status) {
        relay.intercept(
                START,
                1,
                request -> status == 200
                        ? edit(forward(request), "(?i)x-amz-checksum-algorithm", "x-other")
                        : error(status, "NotImplemented"));
        damageFirstPart();

        assertPublishes();
        stage("b", content);

        assertThat(relay.requests(START))
                .extracting(start -> start.header("x-amz-checksum-algorithm"))
                .containsExactly("CRC32", null, null);
        assertThat(relay.requests(PART)).hasSize(3).allMatch(part -> part.header("Content-MD5") != null);
    }

    @ParameterizedTest
    @ValueSource(strings = {START, PART, COMPLETE})
    void everyStepOutlastsPassingFaults(String step) {
        relay.intercept(step, 1, _ -> answer(200, ""));
        relay.intercept(step, 1, _ -> NO_ANSWER);
        relay.intercept(step, 1, _ -> error(503, "SlowDown"));

        assertPublishes();
    }

    @ParameterizedTest
    @ValueSource(strings = {START, PART, COMPLETE, "HEAD"})
    void everyStepOutlastsATokenThatHasJustExpired(String step) {
        relay.intercept(step, 1, _ -> error(400, "ExpiredToken"));

        assertPublishes();
        assertThat(relay.requests(PART)).allMatch(part -> part.header("Content-MD5") == null);
    }

    @Test
    void anUploadWhoseIdIsLostIsAbortedButNotAnothersWithParts() {
        stage("a", content);
        relay.intercept(START, 1, request -> {
            forward(request);
            return NO_ANSWER;
        });

        store().publish(stage("a", content), ABSENT);

        assertThat(relay.requests("DELETE")).hasSize(1);
        assertThat(minio.openUploads(name, "a")).isOne();
    }

    @Test
    void anErrorInsideStatus200IsNoSuccess() {
        relay.intercept(COMPLETE, 1, _ -> error(200, "InternalError"));

        assertPublishes();
        assertThat(relay.requests(COMPLETE)).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPublicationWhoseAnswerIsLostIsRecognised(boolean conditional) {
        StagedObject staged = stage("a", content);
        relay.intercept(COMPLETE, 1, request -> {
            forward(request);
            relay.intercept("HEAD", 1, _ -> NO_ANSWER); // Nor can it be confirmed at once.
            return NO_ANSWER;
        });

        store().publish(staged, conditional ? ABSENT : new Precondition.Any());

        assertThat(minio.get(name, "a")).isEqualTo(content);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theStoreItselfRefusesAWriterThatLosesAtTheLastMoment(boolean existed) {
        Precondition condition = ABSENT;
        if (existed) {
            minio.put(name, "a", new byte[] {0});
            condition =
                    new Precondition.Unchanged(store().stat("a").orElseThrow().etag());
        }
        Precondition expected = condition;
        StagedObject staged = stage("a", content);
        relay.intercept(COMPLETE, request -> {
            minio.put(name, "a", new byte[] {1});
            return forward(request);
        });

        assertThatThrownBy(() -> store().publish(staged, expected))
                .hasMessage(expected.violatedBy("s3://" + name + "/a").getMessage());
        assertThat(minio.get(name, "a")).containsExactly(1);
    }

    @Test
    void aRefusedPartFailsTheWriterAndFreesTheBudget() {
        relay.intercept(PART + "=2", _ -> error(403, "AccessDenied"));

        assertThatThrownBy(() -> stage("a", random(4 * PART_BYTES)))
                .hasMessageStartingWith("cannot write s3://" + name + "/a: No; a permission is missing");
        assertThat(minio.openUploads(name, "a")).isZero();
        context.uploadBudget().acquire(Long.MAX_VALUE / 2); // Granted only if nothing is held.
    }

    @Test
    void partsGoInParallelUpToTheBudget() {
        long allowed = context.resources().uploadBytes() / PART_BYTES;
        var inFlight = new AtomicInteger();
        var most = new AtomicInteger();
        var full = new CompletableFuture<Boolean>();
        relay.intercept(PART, request -> {
            if (most.accumulateAndGet(inFlight.incrementAndGet(), Math::max) >= allowed) {
                full.complete(true);
            }
            full.join();
            byte[] answer = forward(request);
            inFlight.decrementAndGet();
            return answer;
        });

        assertThat(stage("a", random(5 * PART_BYTES)).parts()).hasSize(5);
        assertThat(most).hasValue(4);
        assertThat(relay.requests(PART)).hasSize(5).allMatch(part -> part.header("amz-sdk-request") == null);
        assertThat(context.meter().busyNanos(Stage.UPLOAD)).isPositive();
        assertThat(context.meter().waitingNanos(Stage.UPLOAD)).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {START, PART})
    void abortWaitsForTheRequestInFlight(String step) throws InterruptedException {
        var arrived = new CompletableFuture<Boolean>();
        var released = new CompletableFuture<Boolean>();
        relay.intercept(step, request -> {
            arrived.complete(true);
            released.join();
            return forward(request);
        });
        ObjectWriter writer = store().create("a", 0);
        writer.write(random(PART_BYTES), 0, PART_BYTES);
        arrived.join();
        context.cancellation().cancel("cancelled");

        Thread aborting = Thread.ofPlatform().start(writer::abort);
        while (aborting.isAlive() && aborting.getState() != Thread.State.WAITING) {
            Thread.yield();
        }
        assertThat(relay.requests("DELETE")).isEmpty();
        released.complete(true);
        aborting.join();

        assertThat(relay.requests("DELETE")).hasSize(1);
        assertThat(minio.openUploads(name, "a")).isZero();
    }

    @Test
    void sendsTheCannedAcl() {
        bucket = bucket.withAcl(CannedAcl.BUCKET_OWNER_FULL_CONTROL);

        assertPublishes();
        assertThat(relay.requests(START).getFirst().header("x-amz-acl")).isEqualTo("bucket-owner-full-control");
    }
}
