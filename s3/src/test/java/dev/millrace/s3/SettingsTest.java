package dev.millrace.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Locations;
import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.Secret;
import dev.millrace.core.store.Location;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.regions.Region;

class SettingsTest {
    @Test
    void aUriIsTakenLiterally() {
        assertThat(Locations.parse("s3://b/dir//a b?x#%20"))
                .isEqualTo(new Location(S3Bucket.named("b"), "dir//a b?x#%20"));
        assertThat(Locations.parse("S3://b")).isEqualTo(new Location(S3Bucket.named("b"), ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3://", "s3:///a", "s3://a b/c", "s3://id:hunter2@b/a", "s3://id:hunter2/more@b/a"})
    void aBadBucketIsRefusedWithoutRepeatingKeys(String uri) {
        assertThatThrownBy(() -> Locations.parse(uri))
                .isInstanceOf(UsageException.class)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "ftp://host", "http://", "a b", "http://id:hunter2@host"})
    void aBadEndpointIsRefusedWithoutRepeatingKeys(String text) {
        assertThatThrownBy(() -> Endpoints.parse(text))
                .isInstanceOf(UsageException.class)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "data, , https://data.s3.eu-west-1.amazonaws.com",
        "my.data, , https://s3.eu-west-1.amazonaws.com/my.data",
        "data, https://store.example:9000, https://store.example:9000/data"
    })
    void onlyTheDefaultEndpointHasTheBucketInItsHost(String bucket, @Nullable String endpoint, URI expected) {
        var addressing = new Addressing();

        addressing
                .resolveEndpoint(
                        params -> params.bucket(bucket).region(Region.EU_WEST_1).endpoint(endpoint))
                .join();

        assertThat(addressing.bucketUrl()).isEqualTo(expected);
    }

    @Test
    void theEnvironmentChoosesAProxyByScheme() {
        var proxies =
                new Proxies(null, Map.of("HTTPS_PROXY", "u:p%40ss@proxy:3128", "no_proxy", ".inner.example, own"));

        assertThat(proxies.choose("https", "spinner.example"))
                .contains(new HttpProxy("proxy", 3128, false, "u", new Secret("p@ss")));
        assertThat(proxies.choose("http", "spinner.example")).isEmpty();
        assertThat(Stream.of("inner.example", "a.inner.example", "own", "localhost", "127.0.0.1"))
                .allMatch(host -> proxies.choose("https", host).isEmpty());
        assertThatThrownBy(
                        () -> new Proxies(null, Map.of("http_proxy", "socks5://u:hunter2@proxy")).choose("http", "a"))
                .hasMessage("the variable http_proxy must look like http://host:port");
    }

    @Test
    void retryIntervalsDoubleUpToTheirLimit() {
        var retries = new Retries(5_000, Duration.ofSeconds(2), Duration.ofSeconds(10));

        assertThat(IntStream.of(0, 1, 2, 3, 4_999)
                        .mapToLong(repeats -> retries.interval(repeats).toSeconds()))
                .containsExactly(2L, 4L, 8L, 10L, 10L);
    }
}
