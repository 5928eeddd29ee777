package dev.millrace.s3;

import dev.millrace.core.store.ObjectInfo;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/// The fast path for ranges and parts: the SDK's address, keys and signer, without its request pipeline. A transfer is
/// over before the JVM has compiled that pipeline, and would spend a fifth of its processor time there.
///
/// It explains nothing. After one answer that is neither a success nor a passing fault it declines for good, and the
/// SDK's client, its plain twin, takes over.
final class DirectRequests {
    private final AwsV4HttpSigner signer = AwsV4HttpSigner.create();
    private final Addressing addressing;
    private final Region region;
    private final Keys keys;
    private final Transport transport;
    private volatile boolean declined;

    DirectRequests(Addressing addressing, Region region, Keys keys, Transport transport) {
        this.addressing = addressing;
        this.region = region;
        this.keys = keys;
        this.transport = transport;
    }

    /// Returns nothing if the SDK's client has to ask.
    Optional<RangeStream.Answer> get(ObjectInfo object, String range) throws IOException {
        SdkHttpRequest.Builder request = SdkHttpRequest.builder()
                .method(SdkHttpMethod.GET)
                .putHeader("Range", range)
                .putHeader("If-Match", object.etag());
        return send(object.key(), request, null)
                .flatMap(response ->
                        response.responseBody().map(body -> new RangeStream.Answer(response.httpResponse(), body)));
    }

    /// Returns the part's ETag, or nothing if the SDK's client has to send it.
    Optional<String> put(UploadPartRequest part, ContentStreamProvider body) throws IOException {
        SdkHttpRequest.Builder request = SdkHttpRequest.builder()
                .method(SdkHttpMethod.PUT)
                .putRawQueryParameter("partNumber", part.partNumber().toString())
                .putRawQueryParameter("uploadId", part.uploadId())
                .putHeader("Content-Length", part.contentLength().toString());
        Optional.ofNullable(part.checksumCRC32()).ifPresent(crc -> request.putHeader("x-amz-checksum-crc32", crc));
        Optional.ofNullable(part.contentMD5()).ifPresent(md5 -> request.putHeader("Content-MD5", md5));
        Optional<HttpExecuteResponse> response = send(part.key(), request, body);
        try (var _ = response.flatMap(HttpExecuteResponse::responseBody).orElse(null)) {
            return response.flatMap(answer -> answer.httpResponse().firstMatchingHeader("ETag"));
        }
    }

    private Optional<HttpExecuteResponse> send(
            String key, SdkHttpRequest.Builder request, @Nullable ContentStreamProvider body) throws IOException {
        URI bucketUrl = addressing.bucketUrl();
        if (declined || bucketUrl == null) {
            return Optional.empty();
        }
        request.uri(bucketUrl).encodedPath(bucketUrl.getRawPath() + "/" + SdkHttpUtils.urlEncodeIgnoreSlashes(key));
        HttpExecuteResponse response = transport
                .prepareRequest(HttpExecuteRequest.builder()
                        .request(sign(request.build()))
                        .contentStreamProvider(body)
                        .build())
                .call();
        if (response.httpResponse().isSuccessful()) {
            return Optional.of(response);
        }
        response.responseBody().ifPresent(AbortableInputStream::abort);
        int status = response.httpResponse().statusCode();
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
