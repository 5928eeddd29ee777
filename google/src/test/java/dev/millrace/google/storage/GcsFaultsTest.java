package dev.millrace.google.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.runtime.Secret;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.Store;
import dev.millrace.google.StandInTest;
import dev.millrace.google.client.GoogleIdentity;
import dev.millrace.testkit.google.faults.Fault;
import dev.millrace.testkit.google.faults.Faults;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GcsFaultsTest extends StandInTest {
    private static final String SESSION = "^/upload/";

    private final JobContext context = new JobContext(Resources.defaults(), this);
    private final byte[] content = new byte[(3 << 20) + 17];

    GcsFaultsTest() {
        new SplittableRandom(1).nextBytes(content);
    }

    @AfterEach
    void close() {
        context.close();
    }

    private Store store() {
        return context.get(GcsBucket.named(BUCKET, access));
    }

    private void write(String key) {
        ObjectWriter writer = store().create(key, content.length);
        try {
            writer.write(content, 0, content.length);
            store().publish(Futures.await(writer.finish()), new Precondition.Absent());
        } catch (JobException e) {
            writer.abort();
            throw e;
        }
    }

    private byte[] read(String key) {
        return WholeObject.read(store(), store().stat(key).orElseThrow(), List.of(), InputStream::readAllBytes);
    }

    static Stream<Arguments> uploadFaults() {
        return Stream.of(
                Arguments.of("POST", SESSION, Fault.error(429)),
                Arguments.of("POST", SESSION, Fault.expireTokens()),
                Arguments.of("POST", "^/token", Fault.error(503)),
                Arguments.of("PUT", SESSION, Fault.dropMidUpload()),
                Arguments.of("PUT", SESSION, Fault.acknowledgeLess()),
                Arguments.of("PUT", SESSION, Fault.loseResponse()),
                Arguments.of("PUT", SESSION, Fault.forgetUpload(404)),
                Arguments.of("PUT", SESSION, Fault.forgetUpload(410)),
                Arguments.of("PUT", SESSION, Fault.flipUploadedByte()),
                Arguments.of("PUT", SESSION, Fault.notJson(502)),
                Arguments.of("POST", "/compose$", Fault.loseResponse()),
                Arguments.of("POST", "/compose$", Fault.errorAfterAccepting(503)),
                Arguments.of("DELETE", "/o/", Fault.loseResponse()));
    }

    @ParameterizedTest
    @MethodSource("uploadFaults")
    void anUploadOutlastsAFault(String method, String path, Fault fault) {
        var injection = google.faults().on(method, path).once(fault);
        write("a");
        assertThat(injection.hits()).isOne();
        assertThat(google.storage().names(BUCKET)).containsExactly("a");
        assertThat(Arrays.mismatch(google.storage().get(BUCKET, "a"), content)).isEqualTo(-1);
        assertThat(google.storage().openUploads()).isZero();
    }

    @Test
    void lastingDamageIsAnErrorThatLeavesNothing() {
        google.faults().on("PUT", SESSION).always(Fault.flipUploadedByte());
        assertThatThrownBy(() -> write("a"))
                .hasMessage("cannot write gs://staging/a: the bytes were damaged on their way; tried 4 times");
        assertThat(google.storage().names(BUCKET)).isEmpty();
        assertThat(google.storage().openUploads()).isZero();
    }

    @Test
    void aBrokenDownloadGoesOnFromItsLastByte() {
        google.storage().put(BUCKET, "a", content);
        google.faults().on("GET", "^/download/").times(2, Fault.dropMidDownload());
        assertThat(Arrays.mismatch(read("a"), content)).isEqualTo(-1);
        assertThat(google.requests().stream()
                        .map(request -> request.headers().get("range"))
                        .filter(Objects::nonNull))
                .hasSize(3)
                .doesNotHaveDuplicates();
    }

    @Test
    void anObjectMarkedAsGzipEncodedIsReadAsStored() throws IOException {
        var stored = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(stored)) {
            gzip.write(content);
        }
        google.storage().put(BUCKET, "a.gz", stored.toByteArray(), "{\"contentEncoding\": \"gzip\"}");
        assertThat(Arrays.mismatch(read("a.gz"), stored.toByteArray())).isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(ints = {32, 33, 1025})
    void anyNumberOfPartsIsComposedInOrder(int count) {
        var spec = GcsBucket.named(BUCKET, access);
        var composition = new Composition(spec, new Bucket(spec, context), context);
        Composition.Upload upload = composition.start("a", new Cancellation());
        List<String> parts = IntStream.rangeClosed(1, count)
                .mapToObj(number -> upload.piece(0, number))
                .toList();
        parts.forEach(part -> google.storage().put(BUCKET, part, part));
        composition.publish(composition.finish(upload, 0, parts, new Cancellation()), new Precondition.Absent());
        assertThat(google.storage().names(BUCKET)).containsExactly("a");
        assertThat(new String(google.storage().get(BUCKET, "a"), UTF_8)).isEqualTo(String.join("", parts));
    }

    @Test
    void anAbortFindsThePiecesOfEveryLevel() {
        var spec = GcsBucket.named(BUCKET, access);
        var composition = new Composition(spec, new Bucket(spec, context), context);
        Composition.Upload upload = composition.start("a", new Cancellation());
        List<String> parts = IntStream.rangeClosed(1, 70)
                .mapToObj(number -> upload.piece(0, number))
                .toList();
        parts.forEach(part -> google.storage().put(BUCKET, part, part));
        composition.finish(upload, 0, parts, new Cancellation());
        composition.abort(upload, parts.size());
        assertThat(google.storage().names(BUCKET)).isEmpty();
    }

    @Test
    void aPageThatIsNotAListingIsNoEmptyListing() {
        google.storage().put(BUCKET, "a", "a");
        google.faults().on("GET", "/o$").once(Fault.notJson(200));
        assertThat(store().list("", 0).map(ObjectInfo::key)).containsExactly("a");
    }

    @Test
    void aMissingBucketOrPermissionIsNamed() {
        assertThatThrownBy(() -> context.get(GcsBucket.named("absent", access))
                        .list("", 0)
                        .toList())
                .hasMessageContainingAll("cannot list gs://absent/", "404");
        google.permissions().deny("storage.objects.create");
        assertThatThrownBy(() -> write("a"))
                .hasMessageContainingAll("cannot write gs://staging/a", "storage.objects.create");
    }

    @Test
    void aUsersLoginServesToo() throws IOException {
        access = access.withIdentity(
                new GoogleIdentity.JsonKey(new Secret(Files.readString(google.userCredentialsFile()))));
        write("a");
        assertThat(google.storage().names(BUCKET)).containsExactly("a");
    }

    @Test
    void noMessageRepeatsAKey() throws IOException {
        String key = Files.readString(google.keyFile());
        access = access.withIdentity(
                new GoogleIdentity.JsonKey(new Secret(key.replace("\"private_key\"", "private_key\""))));
        assertThatThrownBy(() -> read("a"))
                .isInstanceOf(UsageException.class)
                .hasNoCause()
                .hasMessageStartingWith("cannot use the Google key");
        assertThat(access.toString()).doesNotContain("PRIVATE");
    }

    @Test
    void anEmulatorGetsNoCredentialsThatWereNotNamedForIt() {
        access = access.withIdentity(new GoogleIdentity.ApplicationDefault());
        assertThatThrownBy(() -> read("a")).hasMessageContainingAll("GOOGLE_APPLICATION_CREDENTIALS", "401");
        assertThat(google.requests())
                .isNotEmpty()
                .noneMatch(request -> request.headers().containsKey("authorization"));
    }

    @Test
    void aRefusalThatIsCutShortOrATokenThatCannotBeRenewedAtOncePrintsNothing() {
        PrintStream original = System.err;
        var printed = new ByteArrayOutputStream();
        var logged = new StreamHandler(printed, new SimpleFormatter());
        Logger.getLogger("").addHandler(logged);
        System.setErr(new PrintStream(printed, true, UTF_8));
        try (var context = new JobContext(Resources.defaults(), this)) {
            Store store = context.get(GcsBucket.named(BUCKET, access));
            Faults.Injection cut = google.faults().on("GET", "/o/missing").once(Fault.dropMidDownload());
            assertThat(store.stat("missing")).isEmpty();
            google.faults().on("GET", "/o/missing").once(Fault.expireTokens());
            Faults.Injection renewal = google.faults().on("POST", "/token").once(Fault.error(503));
            assertThat(store.stat("missing")).isEmpty();
            assertThat(List.of(cut.hits(), renewal.hits())).containsOnly(1);
        } finally {
            System.setErr(original);
            logged.flush();
            Logger.getLogger("").removeHandler(logged);
        }
        assertThat(printed.toString(UTF_8)).isEmpty();
    }
}
