package dev.millrace.s3;

import dev.millrace.core.store.ObjectInfo;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/// The fast path for ranges: the SDK's address, keys and signer, without its request pipeline. A download is over
/// before the JVM has compiled that pipeline, and spends a quarter of its processor time there.
///
/// It explains nothing. After one answer that is neither a range nor a passing fault it declines for good, and the
/// SDK's client, its plain twin, takes over.
final class DirectReads {
    private static final int PARTIAL_CONTENT = 206;

    private final AwsV4HttpSigner signer = AwsV4HttpSigner.create();
    private final Addressing addressing;
    private final Region region;
    private final Keys keys;
    private final Transport transport;
    private volatile boolean declined;

    DirectReads(Addressing addressing, Region region, Keys keys, Transport transport) {
        this.addressing = addressing;
        this.region = region;
        this.keys = keys;
        this.transport = transport;
    }

    /// Returns nothing if the SDK's client has to ask.
    Optional<RangeStream.Answer> get(ObjectInfo object, String range) throws IOException {
        URI bucketUrl = addressing.bucketUrl();
        if (declined || bucketUrl == null) {
            return Optional.empty();
        }
        SdkHttpRequest request = SdkHttpRequest.builder()
                .method(SdkHttpMethod.GET)
                .uri(bucketUrl)
                .encodedPath(bucketUrl.getRawPath() + "/" + SdkHttpUtils.urlEncodeIgnoreSlashes(object.key()))
                .putHeader("Range", range)
                .putHeader("If-Match", object.etag())
                .build();
        HttpExecuteResponse response = transport
                .prepareRequest(
                        HttpExecuteRequest.builder().request(sign(request)).build())
                .call();
        int status = response.httpResponse().statusCode();
        if (status == PARTIAL_CONTENT) {
            return response.responseBody().map(body -> new RangeStream.Answer(response.httpResponse(), body));
        }
        response.responseBody().ifPresent(AbortableInputStream::abort);
        if (Failure.isPassing(status)) {
            throw new IOException("the store answered with status " + status);
        }
        declined = true;
        return Optional.empty();
    }

    private SdkHttpRequest sign(SdkHttpRequest request) {
        return signer.sign(signing -> signing.request(request)
                        .identity(keys.resolveCredentials())
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, S3Client.SERVICE_NAME)
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region.id())
                        .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, false)
                        .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, false)
                        .putProperty(AwsV4HttpSigner.PAYLOAD_SIGNING_ENABLED, false))
                .request();
    }
}
