package dev.millrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MinioTest {
    @Test
    void servesWhatAnEarlierServerLeft(@TempDir Path directory) {
        try (Minio first = Minio.start(directory)) {
            first.makeBucket("kept");
            first.put("kept", "a b+c", new byte[] {1, 2});
            first.client()
                    .createMultipartUpload(request -> request.bucket("kept").key("open"));
        }
        try (Minio second = Minio.start(directory)) {
            second.makeBucket("kept");
            assertThat(second.keys("kept")).containsExactly("a b+c");
            assertThat(second.get("kept", "a b+c")).containsExactly(1, 2);
            assertThat(second.openUploads("kept", "open")).isOne();
        }
    }
}
