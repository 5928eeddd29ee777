package dev.millrace.s3;

import static dev.millrace.s3.FakeServer.answer;
import static dev.millrace.s3.FakeServer.error;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.Secret;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.Store;
import dev.millrace.testkit.Minio;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;

class ConnectionTest extends RelayedBucket {
    /// Serves only requests that are signed for one region.
    private void bucketIsIn(String region, FakeServer.Handler refusal) {
        relay.intercept(
                "",
                request -> request.header("Authorization").contains("/" + region + "/s3/")
                        ? forward(request)
                        : refusal.answer(request));
    }

    @ParameterizedTest
    @CsvSource({"301, PermanentRedirect", "307, TemporaryRedirect", "400, AuthorizationHeaderMalformed"})
    void followsTheBucketToItsRegionOnce(int status, String code) {
        minio.put(name, "a", new byte[] {1});
        bucket = bucket.withRegion(null).withRetries(new Retries(0, Duration.ZERO, Duration.ZERO));
        bucketIsIn("eu-north-1", _ -> error(status, code, "x-amz-bucket-region: eu-north-1"));

        assertThat(read(store().list("", 0).findFirst().orElseThrow())).containsExactly(1);
        assertThat(relay.requests("")).hasSize(3);
    }

    @Test
    void asksTheBucketForItsRegionIfARefusalDoesNotNameIt() {
        bucketIsIn(
                "ap-east-1",
                request -> request.is("HEAD /" + name + "/? ")
                        ? answer(400, "", "x-amz-bucket-region: ap-east-1")
                        : error(400, "IllegalLocationConstraintException"));

        assertThat(store().stat("a")).isEmpty();
    }

    @Test
    void namesTheLikelyCauseOfARefusal() {
        Secret id = new Secret(Minio.ACCESS_KEY);
        Secret wrong = new Secret("wrong");
        String lookUp = "cannot look up s3://" + name + "/a\\nb: ";

        assertThatThrownBy(() -> stat(new S3Credentials.Basic(id, wrong)))
                .hasMessage(lookUp + "the secret key does not belong to the access key (403 SignatureDoesNotMatch)");
        assertThatThrownBy(() -> stat(new S3Credentials.Basic(wrong, wrong)))
                .hasMessage(lookUp + "the store does not know the access key (403 InvalidAccessKeyId)");
        assertThatThrownBy(() -> stat(new S3Credentials.Anonymous()))
                .hasMessageStartingWith(lookUp + "the object may not be read, or it does not exist");
        assertThatThrownBy(() -> new Glob("a").select(context.get(Buckets.at(minio.endpoint(), "missing")), context))
                .hasMessage("cannot list s3://missing/a/: there is no such bucket (404 NoSuchBucket)");
    }

    private void stat(S3Credentials credentials) {
        context.get(bucket.withCredentials(credentials)).stat("a\nb");
    }

    @Test
    void keysThatAServerRepeatsAreHidden() {
        bucket = bucket.withCredentials(
                new S3Credentials.Session(new Secret("ID7"), new Secret("KEY7"), new Secret("TOKEN7")));
        relay.intercept("GET", _ -> answer(400, "<Error><Code>Odd</Code><Message>ID7 KEY7\nTOKEN7</Message></Error>"));

        assertThatThrownBy(() -> store().list("", 0).count())
                .hasMessageEndingWith(": [HIDDEN] [HIDDEN]\\n[HIDDEN] (400 Odd)")
                .hasNoCause();
        assertThat(bucket.toString()).doesNotContain("ID7", "KEY7", "TOKEN7");
    }

    @Test
    void givesUpSoonOnAnAddressThatHasNeverAnswered() throws IOException {
        bucket = bucket.withRetries(new Retries(7, Duration.ZERO, Duration.ZERO));
        store().stat("a");
        Store untried = context.get(bucket.withAcl(CannedAcl.PRIVATE));
        relay.close();

        assertThatThrownBy(() -> untried.stat("a"))
                .hasMessageContaining(relay.endpoint().getAuthority())
                .hasMessageEndingWith("check the endpoint and the network; tried 4 times");
        assertThatThrownBy(() -> store().stat("a")).hasMessageEndingWith("tried 8 times");
    }

    @Test
    void goesThroughAProxyAndLogsInToIt() {
        var proxy = new HttpProxy("127.0.0.1", relay.port(), false, "user", new Secret("pass"));
        bucket = Buckets.at(minio.endpoint(), name).withProxy(proxy);

        store().publish(stage("a b", new byte[] {1}), new Precondition.Any());

        assertThat(read(store().stat("a b").orElseThrow())).containsExactly(1);
        assertThat(relay.requests("\\w+ " + minio.endpoint()))
                .hasSize(5)
                .allMatch(request -> "Basic dXNlcjpwYXNz".equals(request.header("Proxy-Authorization")));
    }

    @Test
    void asksAProxyForATunnelToAnHttpsEndpoint() {
        var proxy = new HttpProxy("127.0.0.1", relay.port(), false, "user", new Secret("pass"));
        String target = minio.endpoint().getAuthority();
        bucket = bucket.withEndpoint(Endpoints.parse(target)).withProxy(proxy);
        relay.intercept("", _ -> answer(407, "", "Proxy-Authenticate: Basic realm=\"x\""));

        assertThatThrownBy(() -> store().stat("a"))
                .hasMessageContaining("proxy")
                .hasMessageContaining("407");
        assertThat(relay.requests("CONNECT " + target).getFirst().header("Proxy-Authorization"))
                .isEqualTo("Basic dXNlcjpwYXNz");
    }

    /// With the bucket in the host, this is the path of the key `/a`.
    @Test
    void sendsAPathThatStartsWithTwoSlashes() throws IOException {
        relay.intercept("GET //a ", _ -> answer(204, ""));
        SdkHttpRequest head = SdkHttpRequest.builder()
                .method(SdkHttpMethod.GET)
                .uri(relay.endpoint())
                .encodedPath("//a")
                .build();

        try (var transport = new Transport(new Proxies(null, Map.of()), Transport.PATIENCE)) {
            HttpExecuteResponse response = transport
                    .prepareRequest(HttpExecuteRequest.builder().request(head).build())
                    .call();

            assertThat(response.httpResponse().statusCode()).isEqualTo(204);
        }
    }

    @Test
    void breaksOffWhenThePeerStopsReading() throws IOException {
        try (var deaf = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var transport = new Transport(new Proxies(null, Map.of()), Duration.ofMillis(100))) {
            var head = SdkHttpRequest.builder()
                    .method(SdkHttpMethod.PUT)
                    .uri("http://127.0.0.1:" + deaf.getLocalPort() + "/")
                    .putHeader("Content-Length", Integer.toString(64 << 20));
            ExecutableHttpRequest request = transport.prepareRequest(HttpExecuteRequest.builder()
                    .request(head.build())
                    .contentStreamProvider(ContentStreamProvider.fromByteArrayUnsafe(new byte[64 << 20]))
                    .build());

            assertThatThrownBy(request::call).isInstanceOf(IOException.class);
        }
    }
}
