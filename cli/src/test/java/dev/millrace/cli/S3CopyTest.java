package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Minio;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class S3CopyTest {
    @Test
    void copiesAnObjectOfManyRangesAndPartsOnTheSmallestBudget() throws Exception {
        var random = new Random(3);
        var text = new StringBuilder("id,note\n");
        for (int row = 0; row < 1_500_000; row++) {
            text.append(row).append(",\"").append(random.nextLong()).append("\n1,\"\"\"\n");
        }
        byte[] content = text.toString().getBytes(UTF_8);
        Minio minio = Minio.shared();
        String bucket = minio.newBucket();
        minio.put(bucket, "in/a.csv", content);
        minio.put(bucket, "in/_SUCCESS", new byte[0]);

        Process copy = Cli.start(
                minio.environment(),
                "copy",
                "s3://" + bucket + "/in",
                "s3://" + bucket + "/out.csv",
                "--schema",
                "id UInt32, note String",
                "--memory",
                "32M",
                "--threads",
                3);
        Cli.Result result = Cli.finish(copy, new byte[0]);

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.err()).doesNotContain(Minio.SECRET_KEY, "WARN", "SLF4J");
        assertThat(Arrays.mismatch(minio.get(bucket, "out.csv"), content)).isEqualTo(-1);
    }
}
