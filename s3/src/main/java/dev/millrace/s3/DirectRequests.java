package dev.millrace.s3;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.remote.Fault;
import dev.millrace.core.store.ObjectInfo;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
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
    /// A signed request for any range of one version. The `Range` header needs no signature, so all can share it.
    private record SignedGet(ObjectInfo object, SdkHttpRequest request, long signedNanos) {
        boolean serves(ObjectInfo wanted) {
            return object.equals(wanted) && System.nanoTime() - signedNanos < SIGNATURE_LIFE.toNanos();
        }
    }

    /// Far less than a store allows, and than the margin by which temporary keys are renewed.
    private static final Duration SIGNATURE_LIFE = Duration.ofSeconds(10);

    private final AwsV4HttpSigner signer = AwsV4HttpSigner.create();
    private final Addressing addressing;
    private final Region region;
    private final Keys keys;
    private final Transport transport;
    private volatile boolean declined;
    private volatile @Nullable SignedGet latestGet;

    DirectRequests(Addressing addressing, Region region, Keys keys, Transport transport) {
        this.addressing = addressing;
        this.region = region;
        this.keys = keys;
        this.transport = transport;
    }

    /// Returns nothing if the SDK's client has to ask.
    Optional<Service.Answer> get(ObjectInfo object, String range) throws IOException {
        if (isOff()) {
            return Optional.empty();
        }
        SignedGet signed = latestGet;
        if (signed == null || !signed.serves(object)) {
            var request = SdkHttpRequest.builder().method(SdkHttpMethod.GET).putHeader("If-Match", object.etag());
            signed = new SignedGet(object, sign(object.key(), request), System.nanoTime());
            latestGet = signed;
        }
        return send(signed.request.toBuilder().putHeader("Range", range).build(), null)
                .flatMap(response ->
                        response.responseBody().map(body -> new Service.Answer(response.httpResponse(), body)));
    }

    /// Returns the part's ETag, or nothing if the SDK's client has to send it.
    Optional<String> put(UploadPartRequest part, ContentStreamProvider body) throws IOException {
        if (isOff()) {
            return Optional.empty();
        }
        SdkHttpRequest.Builder request = SdkHttpRequest.builder()
                .method(SdkHttpMethod.PUT)
                .putRawQueryParameter("partNumber", part.partNumber().toString())
                .putRawQueryParameter("uploadId", part.uploadId())
                .putHeader("Content-Length", part.contentLength().toString());
        Optional.ofNullable(part.checksumCRC32()).ifPresent(crc -> request.putHeader("x-amz-checksum-crc32", crc));
        Optional.ofNullable(part.contentMD5()).ifPresent(md5 -> request.putHeader("Content-MD5", md5));
        Optional<HttpExecuteResponse> response = send(sign(part.key(), request), body);
        try (var _ = response.flatMap(HttpExecuteResponse::responseBody).orElse(null)) {
            return response.flatMap(answer -> answer.httpResponse().firstMatchingHeader("ETag"));
        }
    }

    private boolean isOff() {
        return declined || addressing.bucketUrl() == null;
    }

    private Optional<HttpExecuteResponse> send(SdkHttpRequest request, @Nullable ContentStreamProvider body)
            throws IOException {
        HttpExecuteResponse response = transport
                .prepareRequest(HttpExecuteRequest.builder()
                        .request(request)
                        .contentStreamProvider(body)
                        .build())
                .call();
        if (response.httpResponse().isSuccessful()) {
            return Optional.of(response);
        }
        response.responseBody().ifPresent(AbortableInputStream::abort);
        int status = response.httpResponse().statusCode();
        if (Fault.isPassing(status)) {
            throw new Failures.Status(status);
        }
        declined = true;
        return Optional.empty();
    }

    private SdkHttpRequest sign(String key, SdkHttpRequest.Builder request) {
        URI bucketUrl = requireNonNull(addressing.bucketUrl());
        request.uri(bucketUrl).encodedPath(bucketUrl.getRawPath() + "/" + SdkHttpUtils.urlEncodeIgnoreSlashes(key));
        return signer.sign(signing -> signing.request(request.build())
                        .identity(keys.resolveCredentials())
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, S3Client.SERVICE_NAME)
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region.id())
                        .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, false)
                        .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, false)
                        .putProperty(AwsV4HttpSigner.PAYLOAD_SIGNING_ENABLED, false))
                .request();
    }
}
