package dev.millrace.s3;

import static dev.millrace.s3.FakeServer.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.runtime.Secret;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.testkit.Minio;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CredentialsTest extends RelayedBucket {
    private final Map<String, String> environment = new HashMap<>(minio.environment());

    @TempDir
    private Path directory;

    @BeforeEach
    void acceptAnyKeys() {
        environment.put("AWS_ENDPOINT_URL", relay.endpoint().toString());
        relay.intercept("HEAD", _ -> answer(200, "", "ETag: e"));
    }

    private String runWith(S3Credentials credentials, String... jvmOptions) throws IOException {
        return ChildJob.run(S3Bucket.named(name).withCredentials(credentials), environment, jvmOptions);
    }

    private void assertSignedWith(String keyId, @Nullable String token) {
        FakeServer.Request request = relay.requests("HEAD /" + name + "/a ").getLast();
        assertThat(request.header("Authorization")).contains("Credential=" + keyId + "/");
        assertThat(request.header("X-Amz-Security-Token")).isEqualTo(token);
    }

    @Test
    void theEnvironmentAloneIsEnoughAndTheS3EndpointWins() throws IOException {
        environment.put("AWS_ENDPOINT_URL", minio.endpoint().toString());
        environment.put("AWS_ENDPOINT_URL_S3", "http://localhost:" + relay.port());
        environment.put("AWS_REGION", "eu-west-3");

        assertThat(runWith(new S3Credentials.DefaultChain())).isEqualTo("found");
        assertSignedWith(Minio.ACCESS_KEY, null);
        assertThat(relay.requests("HEAD").getFirst().header("Authorization")).contains("/eu-west-3/");
    }

    @Test
    void aMalformedEndpointIsNamedButNotRepeated() throws IOException {
        environment.put("AWS_ENDPOINT_URL", "127.0.0.1:" + relay.port());

        assertThat(runWith(new S3Credentials.DefaultChain()))
                .contains("AWS_ENDPOINT_URL looks like")
                .hasLineCount(1);
    }

    @Test
    void missingCredentialsAreOneLine() throws IOException {
        environment.remove("AWS_ACCESS_KEY_ID");

        assertThat(runWith(new S3Credentials.DefaultChain()))
                .startsWith("cannot look up s3://" + name + "/a: no AWS credentials were found; set AWS_ACCESS_KEY_ID")
                .endsWith("what was tried");
    }

    @Test
    void environmentAndPropertiesAreToldApart() throws IOException {
        String[] properties = {"-Daws.accessKeyId=PROPERTY", "-Daws.secretAccessKey=secret"};

        assertThat(runWith(new S3Credentials.Environment(), properties)).isEqualTo("found");
        assertSignedWith(Minio.ACCESS_KEY, null);
        assertThat(runWith(new S3Credentials.SystemProperties(), properties)).isEqualTo("found");
        assertSignedWith("PROPERTY", null);
    }

    @Test
    void aProfileComesFromTheNamedFile() throws IOException {
        String file = Files.writeString(
                        directory.resolve("keys"), "[work]\naws_access_key_id=PROFILE\naws_secret_access_key=secret\n")
                .toString();

        assertThat(context.get(bucket.withCredentials(new S3Credentials.Profile(file, "work")))
                        .stat("a"))
                .isPresent();
        assertSignedWith("PROFILE", null);
        assertThatThrownBy(() -> context.get(bucket.withCredentials(new S3Credentials.Profile(file, "play")))
                        .stat("a"))
                .hasMessageContainingAll("no AWS credentials", "play")
                .hasMessageNotContaining("secret");
        assertThatThrownBy(() -> context.get(bucket.withCredentials(new S3Credentials.Profile(file + "x", "work"))))
                .hasMessage("cannot read the AWS profile file " + file + "x");
    }

    @Test
    void anonymousRequestsAreUnsignedOnBothPaths() {
        bucket = bucket.withCredentials(new S3Credentials.Anonymous());
        relay.intercept("GET", _ -> answer(206, "x", "Content-Range: bytes 0-0/1"));

        store().stat("a");
        read(new ObjectInfo("a", 1, "e", Instant.EPOCH, false));

        assertThat(relay.requests("")).hasSize(2).allMatch(request -> request.header("Authorization") == null);
    }

    @Test
    void aRoleIsAssumedWithTheChainsKeys() throws IOException {
        relay.intercept("POST / ", _ -> answer(200, """
                <AssumeRoleResponse><AssumeRoleResult><Credentials>
                  <AccessKeyId>ROLE</AccessKeyId><SecretAccessKey>secret</SecretAccessKey>
                  <SessionToken>token</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration>
                </Credentials><AssumedRoleUser><Arn>arn:aws:sts::1:assumed-role/r/s</Arn></AssumedRoleUser>
                </AssumeRoleResult></AssumeRoleResponse>"""));
        var role = new S3Credentials.AssumeRole(
                "arn:aws:iam::1:role/r", "nightly", new Secret("outer"), Duration.ofMinutes(20));

        assertThat(runWith(role)).isEqualTo("found");
        assertSignedWith("ROLE", "token");
        FakeServer.Request assume = relay.requests("POST").getFirst();
        assertThat(assume.header("Authorization")).contains("Credential=" + Minio.ACCESS_KEY);
        assertThat(assume.body())
                .asString()
                .contains("role%2Fr", "RoleSessionName=nightly", "ExternalId=outer", "DurationSeconds=1200");
    }

    @Test
    void anInstancesRoleIsFetchedButItsRegionIsNot() throws IOException {
        try (var metadata = new FakeServer(_ -> answer(200, "loader"))) {
            metadata.intercept("GET \\S*/security-credentials/loader", _ -> answer(200, """
                    {"AccessKeyId": "INSTANCE", "SecretAccessKey": "secret", "Token": "token",
                     "Expiration": "2999-01-01T00:00:00Z"}"""));
            // The SDK asks no metadata service while the switch is on, not even this loopback one.
            environment.put(
                    "AWS_EC2_METADATA_SERVICE_ENDPOINT", metadata.endpoint().toString());
            environment.remove("AWS_EC2_METADATA_DISABLED");
            environment.remove("AWS_REGION");

            assertThat(runWith(new S3Credentials.Instance())).isEqualTo("found");
            assertSignedWith("INSTANCE", "token");
            assertThat(metadata.requests("GET")).allMatch(request -> request.is(".*/security-credentials/"));
        }
    }
}
