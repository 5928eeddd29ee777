package dev.millrace.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.UsageException;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class S3UrlTest {
    @ParameterizedTest
    @CsvSource({
        "s3://lake/a/b.csv, lake, , , a/b.csv",
        "http://xxx/insert01/a.csv, insert01, http://xxx, , a.csv",
        "http://127.0.0.1:9000/lake/a%20b+c%2A100%, lake, http://127.0.0.1:9000, , a b+c*100%",
        "https://my.lake.s3.eu-west-1.amazonaws.com/d/k, my.lake, https://s3.eu-west-1.amazonaws.com, eu-west-1, d/k",
        "https://lake.s3-us-gov-west-1.amazonaws.com/k, lake, https://s3-us-gov-west-1.amazonaws.com, us-gov-west-1, k",
        "https://s3.us-east-2.amazonaws.com/lake/k, lake, https://s3.us-east-2.amazonaws.com, us-east-2, k",
        "https://lake.oss-cn-beijing.aliyuncs.com/k, lake, https://oss-cn-beijing.aliyuncs.com, , k",
        "gs://lake/k, lake, https://storage.googleapis.com, , k",
        "https://host/lake, lake, https://host, , ''"
    })
    void takesEachFormApart(String url, String bucket, @Nullable URI endpoint, @Nullable String region, String key) {
        S3Url parsed = S3Url.parse(url);

        assertThat(parsed.store())
                .isEqualTo(S3Bucket.named(bucket).withEndpoint(endpoint).withRegion(region));
        assertThat(parsed.key()).isEqualTo(key);
    }

    @ParameterizedTest
    @CsvSource({
        "s3://b/f?.csv, true",
        "s3://b/f{1..2}, true",
        "s3://b/f%3F%2A.csv, false",
        "s3://b/{_partition_id}, false"
    })
    void onlyBareWildcardsMakeAPattern(String url, boolean pattern) {
        assertThat(S3Url.parse(url).isPattern()).isEqualTo(pattern);
    }

    @ParameterizedTest
    @CsvSource({
        "s3://b/k?versionId=hunter2, versionId",
        "s3://b/hunter2.zip :: *.csv, archive",
        "https://id:hunter2@host/b/k, keys",
        "https://id:hunter2/x@host/b/k, endpoint",
        "https://host/b/k?X-Amz-Signature=hunter2, presigned",
        "https://hunter2, bucket",
        "ftp://hunter2/b, must look like"
    })
    void refusesByNameWithoutRepeatingTheUrl(String url, String reason) {
        assertThatThrownBy(() -> S3Url.parse(url))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(reason)
                .hasMessageNotContaining("hunter2");
    }
}
