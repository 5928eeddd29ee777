package dev.millrace.s3;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.remote.Retrier;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.ObjectInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;

/// The service that holds a bucket: the SDK's client, kept pointed at the bucket's region. It repeats no request,
/// except once in the region that an answer names.
final class Service implements Retrier.Judge, AutoCloseable {
    /// A successful answer to a request for a range.
    record Answer(SdkHttpResponse head, AbortableInputStream body) {}

    private static final String REGION_HEADER = "x-amz-bucket-region";
    private static final Set<String> WRONG_REGION_CODES = Set.of(
            "PermanentRedirect",
            "TemporaryRedirect",
            "AuthorizationHeaderMalformed",
            "IllegalLocationConstraintException");

    /// Whatever depends on the region.
    private record Regional(Region region, S3Client client, DirectRequests direct) {}

    private final S3Bucket bucket;
    private final Log log;
    private final Transport transport;
    private final Keys keys;
    private volatile Regional current;

    Service(S3Bucket bucket, Log log) {
        this.bucket = bucket;
        this.log = log;
        this.transport = new Transport(new Proxies(bucket.proxy(), System.getenv()), Transport.PATIENCE);
        try {
            Region region = firstRegion(bucket);
            this.keys = new Keys(bucket.credentials(), region, transport, log);
            this.current = connect(region);
        } catch (SdkException | IllegalArgumentException | IllegalStateException | NullPointerException e) {
            // The SDK checks its settings with all of these, and its messages repeat the values.
            transport.close();
            throw new UsageException(
                    "cannot use " + bucket.describe("") + ": an AWS setting is malformed; check that AWS_ENDPOINT_URL"
                            + " looks like https://host, and the other AWS_ variables and the files in ~/.aws",
                    e);
        }
    }

    /// Leaves out the SDK's last resort, the instance metadata: it is slow to fail, and any region can name the right
    /// one.
    private static Region firstRegion(S3Bucket bucket) {
        if (bucket.region() != null) {
            return Region.of(bucket.region());
        }
        try {
            return new AwsRegionProviderChain(new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())
                    .getRegion();
        } catch (SdkClientException _) {
            return Region.US_EAST_1;
        }
    }

    private Regional connect(Region region) {
        var addressing = new Addressing();
        S3ClientBuilder builder = S3Client.builder()
                .httpClient(transport)
                .region(region)
                .credentialsProvider(keys)
                .endpointProvider(addressing)
                .putAuthScheme(new UnsignedParts())
                // Parts bring their own checksum in a header; many stores refuse or misread the SDK's trailers.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false).expectContinueEnabled(false))
                .overrideConfiguration(client -> client.retryStrategy(AwsRetryStrategy.doNotRetry()));
        if (bucket.endpoint() != null) {
            builder.endpointOverride(bucket.endpoint());
        }
        return new Regional(region, builder.build(), new DirectRequests(addressing, region, keys, transport));
    }

    <T> T call(Function<S3Client, T> request) {
        Regional tried = current;
        try {
            return request.apply(tried.client());
        } catch (S3Exception refusal) {
            Region region = bucketRegion(refusal, tried.client())
                    .filter(named -> !named.equals(tried.region()))
                    .orElseThrow(() -> refusal);
            return request.apply(moveTo(region).client());
        }
    }

    /// Asks for a range of one version. The answer is not checked.
    Answer get(ObjectInfo object, String range) throws IOException {
        return current.direct().get(object, range).orElseGet(() -> {
            ResponseInputStream<GetObjectResponse> body = call(client -> client.getObject(request ->
                    request.bucket(bucket.name()).key(object.key()).range(range).ifMatch(object.etag())));
            return new Answer(body.response().sdkHttpResponse(), AbortableInputStream.create(body, body));
        });
    }

    /// Sends a part, and returns its ETag if the answer has one.
    Optional<String> put(UploadPartRequest part, ContentStreamProvider content) throws IOException {
        return current.direct().put(part, content).or(() -> {
            var body = RequestBody.fromContentProvider(content, part.contentLength(), "application/octet-stream");
            return Optional.ofNullable(
                    call(client -> client.uploadPart(part, body)).eTag());
        });
    }

    private Optional<Region> bucketRegion(S3Exception refusal, S3Client client) {
        Optional<Region> named = regionIn(refusal.awsErrorDetails().sdkHttpResponse());
        if (named.isPresent() || !WRONG_REGION_CODES.contains(Failures.code(refusal))) {
            return named;
        }
        try {
            return regionIn(
                    client.headBucket(request -> request.bucket(bucket.name())).sdkHttpResponse());
        } catch (S3Exception e) {
            return regionIn(e.awsErrorDetails().sdkHttpResponse());
        }
    }

    private static Optional<Region> regionIn(SdkHttpResponse response) {
        return response.firstMatchingHeader(REGION_HEADER)
                .filter(name -> !name.isBlank())
                .map(Region::of);
    }

    /// The old client needs no closing: all that it holds is shared with the new one.
    private synchronized Regional moveTo(Region region) {
        if (!current.region().equals(region)) {
            log.log(Log.Level.DEBUG, "The bucket " + bucket.name() + " is in " + Messages.printable(region.id()));
            current = connect(region);
        }
        return current;
    }

    @Override
    public boolean hasAnswered() {
        return transport.hasAnswered();
    }

    @Override
    public Optional<Fault> judge(Exception failure) {
        return failure instanceof SdkException
                        || failure instanceof IOException
                        || failure instanceof UncheckedIOException
                ? Optional.of(Failures.judge(failure, keys::redact))
                : Optional.empty();
    }

    @Override
    public void close() {
        current.client().close();
        keys.close();
        transport.close();
    }
}
