package dev.millrace.s3;

import static dev.millrace.s3.FakeServer.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.store.ObjectInfo;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListingTest extends RelayedBucket {
    private static byte[] page(@Nullable String next, String... contents) {
        String more = next == null ? "" : "<NextContinuationToken>" + next + "</NextContinuationToken>";
        return answer(
                200,
                "<ListBucketResult><IsTruncated>%s</IsTruncated>%s%s</ListBucketResult>"
                        .formatted(next != null, more, String.join("", contents)));
    }

    private static String entry(String key, String more) {
        return "<Contents><Key>" + key + "</Key><Size>1</Size><ETag>e</ETag>" + more + "</Contents>";
    }

    @Test
    void asksForEachPageWhenItIsReachedAndPassesOverEmptyOnes() {
        relay.intercept("GET", _ -> page("second", entry("a", "")));
        relay.intercept("GET .*token=second", _ -> page("third"));
        relay.intercept("GET .*token=third", _ -> page(null, entry("b", "")));

        Stream<ObjectInfo> unread = store().list("", 0);
        assertThat(relay.requests("GET")).isEmpty();
        assertThat(unread.findFirst()).isPresent();
        assertThat(relay.requests("GET")).hasSize(1);
        assertThat(store().list("", 0).iterator().next().key()).isEqualTo("a");
        assertThat(relay.requests("GET")).hasSize(2);

        assertThat(store().list("", 0).map(ObjectInfo::key)).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<html></html>",
                "<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>",
                "<ListBucketResult><IsTruncated>true</IsTruncated>"
                        + "<NextContinuationToken>same</NextContinuationToken></ListBucketResult>",
                "<ListBucketResult><IsTruncated>false</IsTruncated><Contents><Key>a"
            })
    void aBrokenPageIsNeverTakenForTheLast(String body) {
        relay.intercept("GET", _ -> answer(200, body));

        assertThatThrownBy(() -> store().list("", 0).toList())
                .hasMessageStartingWith("cannot list s3://" + name)
                .hasMessageEndingWith("tried 4 times");
    }

    @Test
    void folderMarkersAreNotObjects() {
        minio.put(name, "folder/", new byte[0]);
        minio.put(name, "folder/empty", new byte[0]);

        assertThat(store().list("", Integer.MAX_VALUE).map(ObjectInfo::key)).containsExactly("folder/empty");
        assertThat(store().stat("folder/")).isEmpty();
    }

    @Test
    void coldObjectsAreArchivedUntilRestored() {
        String glacier = "<StorageClass>GLACIER</StorageClass>";
        String restored = "<RestoreStatus><RestoreExpiryDate>2030-01-01T00:00:00Z</RestoreExpiryDate></RestoreStatus>";
        relay.intercept(
                "GET",
                _ -> page(
                        null,
                        entry("cold", glacier),
                        entry("instant", "<StorageClass>GLACIER_IR</StorageClass>"),
                        entry("restored", glacier + restored)));
        String deep = "x-amz-storage-class: DEEP_ARCHIVE";
        relay.intercept(
                "HEAD .*cold", _ -> answer(200, "", "ETag: e", deep, "x-amz-restore: ongoing-request=\"true\""));
        relay.intercept(
                "HEAD .*restored", _ -> answer(200, "", "ETag: e", deep, "x-amz-restore: ongoing-request=\"false\""));

        assertThat(store().list("", 0).filter(ObjectInfo::archived).map(ObjectInfo::key))
                .containsExactly("cold");
        assertThat(store().stat("cold").orElseThrow().archived()).isTrue();
        assertThat(store().stat("restored").orElseThrow().archived()).isFalse();
    }
}
