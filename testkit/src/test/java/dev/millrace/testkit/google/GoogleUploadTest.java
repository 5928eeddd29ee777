package dev.millrace.testkit.google;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.WriteChannel;
import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage.BlobWriteOption;
import dev.millrace.testkit.google.faults.Fault;
import dev.millrace.testkit.google.faults.Faults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class GoogleUploadTest extends StandInFixture {
    private static final int BLOCK = 262_144;
    private static final byte[] DATA = random(9 * BLOCK + 5);

    private String open(String query) {
        return call("POST", "/upload/storage/v1/b/bkt/o?uploadType=resumable&name=a" + query, "")
                .headers()
                .firstValue("Location")
                .orElseThrow();
    }

    private HttpResponse<String> put(String session, int from, int to, Object total) {
        String range = "bytes " + from + "-" + (to - 1) + "/" + total;
        return send("PUT", session, Arrays.copyOfRange(DATA, from, to), "Content-Range", range);
    }

    private HttpResponse<String> status(String session) {
        return call("PUT", session, "", "Content-Range", "bytes */*");
    }

    private static void assertStored(HttpResponse<String> response, int bytes) {
        assertThat(response.statusCode()).isEqualTo(308);
        assertThat(response.headers().firstValue("Range").orElse("bytes=0--1")).isEqualTo("bytes=0-" + (bytes - 1));
    }

    @Test
    void ignoresOverlapAndHidesTheObjectUntilItIsFinished() {
        String session = open("");
        assertThat(session).startsWith("http://127.0.0.1:");
        assertStored(status(session), 0);
        assertStored(put(session, 0, BLOCK, "*"), BLOCK);
        assertStored(send("PUT", session, new byte[BLOCK], "Content-Range", "bytes 0-262143/*"), BLOCK);
        assertThat(google.storage().names("bkt")).isEmpty();
        assertThat(google.storage().openUploads()).isOne();
        String object = put(session, 0, DATA.length, DATA.length).body();
        assertThat(status(session).body()).isEqualTo(object).contains("storage#object");
        assertThat(google.storage().get("bkt", "a")).isEqualTo(DATA);
        assertThat(google.storage().openUploads()).isZero();
    }

    @Test
    void refusesOddChunksGapsWrongTotalsAndWrongChecksums() {
        String session = open("");
        assertRefused(put(session, 0, 100, "*"), 400, "262144");
        assertRefused(put(session, BLOCK, 2 * BLOCK, "*"), 503, "Content-Range");
        assertRefused(call("PUT", session, "abc", "Content-Range", "bytes 0-1/2"), 400, "size of the body");
        assertStored(put(session, 0, BLOCK, "*"), BLOCK);
        assertRefused(call("PUT", session, "", "Content-Range", "bytes */5"), 400, "total size");
        assertRefused(
                call("PUT", session, "", "Content-Range", "bytes */" + BLOCK, "x-goog-hash", "crc32c=YGSjeg=="),
                400,
                "CRC32C");
        assertThat(google.storage().names("bkt")).isEmpty();
    }

    @Test
    void checksPreconditionsAgainAtTheFinish() {
        String session = open("&ifGenerationMatch=0");
        google.storage().put("bkt", "a", "first");
        assertRefused(put(session, 0, 3, 3), 412, "conditionNotMet");
        assertThat(google.storage().get("bkt", "a")).asString().isEqualTo("first");
    }

    @Test
    void sessionsEndByCancelAgeOrFault() {
        assertThat(call("DELETE", open(""), "").statusCode()).isEqualTo(499);
        String lost = open("");
        google.faults().on("PUT", "/upload/").once(Fault.forgetUpload(404));
        assertRefused(put(lost, 0, BLOCK, "*"), 404, "notFound");
        assertRefused(status(lost), 404, "notFound");
        String old = open("");
        google.clock().advance(Duration.ofDays(8));
        assertRefused(status(old), 410, "expired");
        assertThat(google.storage().openUploads()).isZero();
    }

    @Test
    void faultsLeavePartOfAChunk() {
        String session = open("");
        google.faults().on("PUT", "/upload/").nth(1, Fault.acknowledgeLess());
        google.faults().on("PUT", "/upload/").nth(2, Fault.dropMidUpload());
        assertStored(put(session, 0, 4 * BLOCK, "*"), 2 * BLOCK);
        assertThatThrownBy(() -> put(session, 2 * BLOCK, 5 * BLOCK, "*")).isInstanceOf(UncheckedIOException.class);
        assertStored(status(session), 3 * BLOCK);
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of(2, Fault.dropMidUpload()),
                Arguments.of(2, Fault.dropRequest()),
                Arguments.of(2, Fault.acknowledgeLess()),
                Arguments.of(2, Fault.error(429)),
                Arguments.of(2, Fault.expireTokens()),
                Arguments.of(2, Fault.errorAfterAccepting(503)),
                Arguments.of(3, Fault.loseResponse()));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void googlesWriterRecovers(int chunk, Fault fault) throws IOException {
        Faults.Injection injection = google.faults().on("PUT", "/upload/").nth(chunk, fault);
        try (WriteChannel writer =
                storage().writer(BlobInfo.newBuilder("bkt", "a").build(), BlobWriteOption.doesNotExist())) {
            writer.setChunkSize(4 * BLOCK);
            for (int at = 0; at < DATA.length; at += BLOCK) {
                writer.write(ByteBuffer.wrap(DATA, at, Math.min(BLOCK, DATA.length - at)));
            }
        }
        assertThat(injection.hits()).isOne();
        assertThat(google.storage().get("bkt", "a")).isEqualTo(DATA);
    }
}
