package dev.millrace.s3;

import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.endpoints.Endpoint;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointParams;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;

/// The SDK's rules for a bucket's URL, but with the bucket in the path if the endpoint is not the default, wherever
/// that was set: few other stores have a DNS name for each bucket.
final class Addressing implements S3EndpointProvider {
    /// The stores of Tencent, Huawei, Alibaba and China Mobile, which want the bucket in the host's name.
    private static final Pattern NO_PATH_STYLE = Pattern.compile("(?i)https?://(cos|obs|oss|eos)[.-].*"
            + "\\.(myqcloud\\.com|myhuaweicloud\\.com|aliyuncs\\.com|cmecloud\\.cn)/?");

    private final S3EndpointProvider rules = S3EndpointProvider.defaultProvider();
    private volatile @Nullable URI bucketUrl;

    @Override
    public CompletableFuture<Endpoint> resolveEndpoint(S3EndpointParams given) {
        S3EndpointParams params = given.endpoint() == null
                        || NO_PATH_STYLE.matcher(given.endpoint()).matches()
                ? given
                : given.toBuilder().forcePathStyle(true).build();
        return rules.resolveEndpoint(params).thenApply(endpoint -> {
            bucketUrl = endpoint.endpointUrl().toUri();
            return endpoint;
        });
    }

    /// Where the latest request went, up to the key; null before the first.
    @Nullable
    URI bucketUrl() {
        return bucketUrl;
    }
}
