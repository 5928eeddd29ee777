package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.file.FileSource;
import dev.millrace.core.job.Job;
import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.Secret;
import dev.millrace.s3.CannedAcl;
import dev.millrace.s3.HttpProxy;
import dev.millrace.s3.S3Bucket;
import dev.millrace.s3.S3Credentials;
import java.net.URI;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/// Checks what the options translate to. Nothing here opens a connection.
class S3OptionsTest extends WorkspaceTest {
    private static final Secret ID = new Secret("id");
    private static final Secret KEY = new Secret("0123");

    private static String in(String options) {
        return "in: {type: s3, bucket: b, path_prefix: p, parser: {type: csv, " + columns("a:long") + "}, " + options
                + "}\nout: {type: null}";
    }

    private S3Bucket reading(String options) {
        return (S3Bucket) ((FileSource) work.load(in(options)).job().source()).store();
    }

    static Stream<Arguments> methods() {
        String keys = "access_key_id: id, secret_access_key: 0123";
        return Stream.of(
                Arguments.of("", new S3Credentials.DefaultChain()),
                Arguments.of(keys, new S3Credentials.Basic(ID, KEY)),
                Arguments.of(
                        "auth_method: session, session_token: t, " + keys,
                        new S3Credentials.Session(ID, KEY, new Secret("t"))),
                Arguments.of("auth_method: profile", new S3Credentials.Profile(null, "default")),
                Arguments.of("auth_method: env", new S3Credentials.Environment()),
                Arguments.of("auth_method: properties", new S3Credentials.SystemProperties()),
                Arguments.of("auth_method: instance", new S3Credentials.Instance()),
                Arguments.of("auth_method: default", new S3Credentials.DefaultChain()),
                Arguments.of("auth_method: anonymous", new S3Credentials.Anonymous()),
                Arguments.of(
                        "auth_method: assume_role, account_id: 012345670123, role_name: r",
                        new S3Credentials.AssumeRole(
                                "arn:aws:iam::012345670123:role/r", "embulk", null, Duration.ofHours(1))),
                Arguments.of(
                        "auth_method: assume_role, account_id: 1, role_name: r, arn_partition: aws-cn, "
                                + "session_name: s, external_id: id, duration_in_seconds: 900",
                        new S3Credentials.AssumeRole("arn:aws-cn:iam::1:role/r", "s", ID, Duration.ofMinutes(15))));
    }

    @ParameterizedTest
    @MethodSource("methods")
    void translatesEachAuthMethod(String options, S3Credentials expected) {
        assertThat(reading(options).credentials()).isEqualTo(expected);
    }

    @Test
    void translatesTheConnection() {
        assertThat(reading("").retries()).isEqualTo(new Retries(7, Duration.ofSeconds(2), Duration.ofMinutes(8)));
        assertThat(reading("""
                endpoint: '127.0.0.1:9000', region: r,
                  http_proxy: {host: 127.0.0.1, port: 8, https: false, user: u, password: 0123},
                  maximum_retries: 1, initial_retry_interval_millis: 2, maximum_retry_interval_millis: 3"""))
                .isEqualTo(S3Bucket.named("b")
                        .withEndpoint(URI.create("https://127.0.0.1:9000"))
                        .withRegion("r")
                        .withProxy(new HttpProxy("127.0.0.1", 8, false, "u", KEY))
                        .withRetries(new Retries(1, Duration.ofMillis(2), Duration.ofMillis(3))));
    }

    @Test
    void translatesTheOutputsOwnOptions() {
        Job job = work.load("""
                in: {type: random, schema: {a: int}}
                out: {type: s3, bucket: b, path_prefix: p, file_ext: e, formatter: {type: csv},
                  canned_acl: BucketOwnerFullControl, proxy_host: 127.0.0.1, proxy_port: 8}
                """).job();
        assertThat(job.sink())
                .extracting("store")
                .isEqualTo(S3Bucket.named("b")
                        .withAcl(CannedAcl.BUCKET_OWNER_FULL_CONTROL)
                        .withProxy(new HttpProxy("127.0.0.1", 8, true, null, null)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "access_key_id: id | in: 'secret_access_key' is required",
                "auth_method: instance, access_key_id: id |"
                        + " in.access_key_id: belongs to auth_method: basic, not instance",
                "auth_method: instanse | did you mean 'instance'?",
                "path_match_pattern: '(' | in.path_match_pattern: not a regular expression",
                "use_modified_time: true, last_modified_time: yesterday | in.last_modified_time: expected a time",
                "endpoint: 'ftp://127.0.0.1' | in.endpoint: an S3 endpoint must look like",
                "canned_acl: Private | in.canned_acl: unknown key"
            })
    void refusesBadOptions(String options, String message) {
        assertThat(work.configError(in(options))).contains(message);
    }
}
