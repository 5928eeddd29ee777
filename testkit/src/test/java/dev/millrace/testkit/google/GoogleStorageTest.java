package dev.millrace.testkit.google;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.ReadChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.BucketInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobListOption;
import com.google.cloud.storage.Storage.BlobTargetOption;
import com.google.cloud.storage.Storage.ComposeRequest;
import dev.millrace.testkit.google.faults.Fault;
import dev.millrace.testkit.google.settings.Limit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GoogleStorageTest extends StandInFixture {
    private static final String OBJECTS = "/storage/v1/b/bkt/o";

    private static BlobInfo.Builder info(String name) {
        return BlobInfo.newBuilder("bkt", name);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 65_400, 700_000})
    void storesAndServesAnObject(int size) {
        String name = "dir/a b+c%日本$.bin";
        Storage storage = storage();
        Blob blob = storage.create(info(name).setContentType("a/b").build(), random(size));
        assertThat(blob.getSize()).isEqualTo(size);
        assertThat(storage.get(blob.getBlobId()).getContentType()).isEqualTo("a/b");
        assertThat(storage.readAllBytes("bkt", name)).isEqualTo(random(size));
        assertThat(storage.delete(blob.getBlobId())).isTrue();
        assertThat(storage.get("bkt", name)).isNull();
    }

    @Test
    void keepsBucketsApart() {
        Storage storage = storage();
        var rule = new BucketInfo.LifecycleRule(
                BucketInfo.LifecycleRule.LifecycleAction.newDeleteAction(),
                BucketInfo.LifecycleRule.LifecycleCondition.newBuilder()
                        .setAge(1)
                        .build());
        storage.create(BucketInfo.newBuilder("other")
                .setLocation("eu")
                .setLifecycleRules(List.of(rule))
                .build());
        assertThat(storage.get("other").getLocation()).isEqualTo("EU");
        assertThat(storage.get("other").getLifecycleRules()).hasSize(1);
        assertRefused(call("POST", "/storage/v1/b?project=p", "{'name':'other'}"), 409, "conflict");
        assertRefused(call("POST", "/upload/storage/v1/b/none/o?uploadType=resumable&name=a", ""), 404, "bucket");
    }

    @Test
    void eachWriteIsANewGenerationThatPreconditionsSee() {
        Storage storage = storage();
        Blob first = storage.create(info("a").build(), random(1), BlobTargetOption.doesNotExist());
        assertThatThrownBy(() -> storage.create(info("a").build(), random(2), BlobTargetOption.doesNotExist()))
                .hasFieldOrPropertyWithValue("code", 412);
        assertThat(storage.create(info("a").build(), random(2)).getGeneration()).isGreaterThan(first.getGeneration());
        assertThat(storage.get(first.getBlobId())).isNull();
        assertRefused(call("GET", OBJECTS + "/a?alt=media&ifGenerationMatch=" + first.getGeneration(), ""), 412, "pre");
    }

    @Test
    void pagesListings() {
        google.limits().set(Limit.PAGE_SIZE, 2);
        Stream.of("o", "p/a", "p/b", "p/c/1", "p/c/2", "p/d", "q")
                .forEach(name -> google.storage().put("bkt", name, "x"));
        var listing = storage()
                .list(
                        "bkt",
                        BlobListOption.prefix("p/"),
                        BlobListOption.delimiter("/"),
                        BlobListOption.startOffset("p/b"));
        assertThat(listing.hasNextPage()).isTrue();
        assertThat(listing.iterateAll()).map(Blob::getName).containsExactlyInAnyOrder("p/b", "p/c/", "p/d");
    }

    @Test
    void composesWithTheChecksumOfTheWholeAndServesRangesAcrossParts() throws IOException {
        Storage storage = storage();
        byte[] whole = random(100_000);
        google.storage().put("bkt", "1", Arrays.copyOfRange(whole, 0, 333));
        google.storage().put("bkt", "2", "");
        google.storage().put("bkt", "3", Arrays.copyOfRange(whole, 333, whole.length));
        Blob composed = storage.compose(ComposeRequest.newBuilder()
                .addSource("1", "2", "3")
                .setTarget(info("all").setMetadata(Map.of("k", "v")).build())
                .build());
        assertThat(storage.delete(BlobId.of("bkt", "1"), BlobId.of("bkt", "none"), BlobId.of("bkt", "3")))
                .containsExactly(true, false, true);
        assertThat(composed.getMetadata()).containsEntry("k", "v");
        assertThat(composed.getCrc32c())
                .isEqualTo(storage.create(info("plain").build(), whole).getCrc32c());
        for (int from : new int[] {300, 333, 400}) {
            try (ReadChannel range = storage.reader("bkt", "all").limit(500)) {
                range.seek(from);
                assertThat(Channels.newInputStream(range).readAllBytes())
                        .isEqualTo(Arrays.copyOfRange(whole, from, 500));
            }
        }
        assertRefused(call("GET", OBJECTS + "/all?alt=media", "", "Range", "bytes=100000-"), 416, "range");
    }

    @Test
    void refusesBadComposes() {
        google.storage().put("bkt", "a", "x");
        String compose = OBJECTS + "/all/compose";
        String many = String.join(",", Collections.nCopies(33, "{'name':'a'}"));
        assertRefused(call("POST", compose, "{'sourceObjects':[" + many + "]}"), 400, "33");
        assertRefused(call("POST", compose, "{'sourceObjects':[{'name':'a','generation':'1'}]}"), 404, "No such");
        assertRefused(
                call("POST", compose, "{'sourceObjects':[{'name':'a'}],'destination':{'crc32c':'AAAAAA=='}}"),
                400,
                "CRC32C");
        assertRefused(call("POST", compose + "?ifGenerationMatch=7", "{'sourceObjects':[{'name':'a'}]}"), 412, "pre");
        assertThat(google.storage().names("bkt")).containsExactly("a");
    }

    @Test
    void refusesABatchOfMoreThanAHundred() {
        google.storage().put("bkt", "a", "x");
        String part = "--x\r\nContent-Type: application/http\r\n\r\nDELETE " + OBJECTS + "/a HTTP/1.1\r\n\r\n\r\n";
        assertRefused(
                call(
                        "POST",
                        "/batch/storage/v1",
                        part.repeat(101) + "--x--",
                        "Content-Type",
                        "multipart/mixed; boundary=x"),
                400,
                "101");
        assertThat(google.storage().names("bkt")).containsExactly("a");
    }

    @Test
    void transcodesGzipUnlessTheReaderAcceptsIt() throws IOException {
        google.storage().put("bkt", "z", gzip("plain text"), json("{'contentEncoding':'gzip'}"));
        String media = "/download" + OBJECTS + "/z?alt=media";
        HttpResponse<String> transcoded = call("GET", media, "", "Range", "bytes=0-1");
        assertThat(transcoded.body()).isEqualTo("plain text");
        assertThat(transcoded.headers().firstValue("Content-Length")).isEmpty();
        HttpResponse<String> stored = call("GET", media, "", "Range", "bytes=0-0", "Accept-Encoding", "gzip");
        assertThat(stored.body()).isEqualTo("\u001f");
        assertThat(stored.headers().firstValue("Content-Encoding")).hasValue("gzip");
    }

    @Test
    void deniesPermissionsAndFailsOneDeleteOfABatch() {
        Storage storage = storage();
        Stream.of("a", "b").forEach(name -> google.storage().put("bkt", name, "x"));
        google.permissions().deny("storage.objects.create");
        assertThatThrownBy(() -> storage.create(info("c").build(), random(1))).hasFieldOrPropertyWithValue("code", 403);
        google.faults().on("DELETE", "/o/a$").always(Fault.error(503));
        assertThat(storage.delete(BlobId.of("bkt", "a"), BlobId.of("bkt", "b"))).containsExactly(false, true);
        assertThat(google.storage().names("bkt")).containsExactly("a");
    }

    @Test
    void damagesSingleRequests() {
        google.faults().on("POST", "/upload/").once(Fault.flipUploadedByte());
        assertThatThrownBy(() -> storage().create(info("a").build(), random(9))).hasMessageContaining("doesn't match");
        google.storage().put("bkt", "a", "0123");
        google.faults().on("GET", "/o/a$").nth(1, Fault.flipDownloadedByte());
        google.faults().on("GET", "/o/a$").nth(2, Fault.dropMidDownload());
        assertThat(call("GET", OBJECTS + "/a?alt=media", "").body()).isEqualTo("1123");
        assertThatThrownBy(() -> call("GET", OBJECTS + "/a?alt=media", "")).isInstanceOf(UncheckedIOException.class);
        assertThat(call("GET", OBJECTS + "/a?alt=media", "").body()).isEqualTo("0123");
    }
}
