package dev.millrace.testkit.relay;

import dev.millrace.testkit.Minio;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;

/// The passing faults of each service, in its own words.
public enum Service {
    S3,
    GOOGLE,
    CLICKHOUSE;

    public static final Mishap SLOW_DOWN = s3Error(503, "SlowDown");
    public static final Mishap EXPIRED_TOKEN = s3Error(400, "ExpiredToken");

    /// Has MinIO list one key.
    public static final Mishap SHORT_S3_PAGE = new Mishap.Rewrite(head -> signAgain(withParameter(head, "max-keys=1")));

    /// Those that can befall the request.
    public List<Mishap> mishaps(Request request) {
        return switch (this) {
            case S3 -> s3(request);
            case GOOGLE -> google(request);
            case CLICKHOUSE -> clickHouse(request);
        };
    }

    private static List<Mishap> s3(Request request) {
        List<Mishap> all = new ArrayList<>(List.of(s3Error(500, "InternalError"), SLOW_DOWN, page(429), EXPIRED_TOKEN));
        if (request.is("POST .*uploadId=")) {
            all.add(s3Error(200, "InternalError"));
        } else if (request.is("PUT .*partNumber=") && request.length() > 0) {
            all.add(Mishap.Wire.DAMAGE_REQUEST);
        } else if (request.is("GET .*list-type=2") && !request.is(".*max-keys=")) {
            all.add(SHORT_S3_PAGE);
        }
        return all;
    }

    private static List<Mishap> google(Request request) {
        List<Mishap> all = new ArrayList<>(List.of(
                googleError(500, "backendError"),
                googleError(503, "backendError"),
                googleError(429, "rateLimitExceeded"),
                page(502)));
        if (request.header("Authorization").isPresent()) {
            all.add(googleError(401, "authError"));
            all.add(googleError(403, "rateLimitExceeded"));
        }
        if (request.is("PUT /upload/storage/") && request.length() > 0) {
            all.add(Mishap.Wire.DAMAGE_REQUEST);
        } else if (request.is("GET /storage/v1/b/[^/]+/o\\?") && !request.is(".*maxResults=")) {
            all.add(new Mishap.Rewrite(head -> withParameter(head, "maxResults=1")));
        } else if (request.is("GET /bigquery/")) {
            all.add(page(200));
        }
        return all;
    }

    private static List<Mishap> clickHouse(Request request) {
        return List.of(
                request.is(".*decompress=1") ? Mishap.Wire.DAMAGE_REQUEST : page(502),
                new Mishap.Answer(500, "text/plain", "Code: 202. DB::Exception: Too many simultaneous queries.\n"),
                new Mishap.Answer(200, "text/plain", "Code: 241. DB::Exception: Memory limit (total) exceeded.\n"),
                page(503),
                page(429));
    }

    private static Mishap s3Error(int status, String code) {
        return new Mishap.Answer(
                status,
                "application/xml",
                "<?xml version=\"1.0\"?>\n<Error><Code>" + code + "</Code><Message>Injected</Message></Error>");
    }

    private static Mishap googleError(int status, String reason) {
        return new Mishap.Answer(status, "application/json", """
                {"error":{"code":%d,"message":"Injected","errors":[{"domain":"global","reason":"%s"}]}}
                """.formatted(status, reason));
    }

    /// What a proxy says.
    private static Mishap page(int status) {
        return new Mishap.Answer(status, "text/html", "<html><h1>Try again later</h1></html>");
    }

    private static String withParameter(String head, String parameter) {
        return head.replaceFirst(" HTTP/", "&" + parameter + " HTTP/");
    }

    /// A signature covers the query.
    private static String signAgain(String head) {
        var request = new Request(head, "");
        String target = request.line().substring("GET ".length());
        URI uri = URI.create("http://" + request.header("Host").orElseThrow() + target);
        SdkHttpRequest signed = AwsV4HttpSigner.create()
                .sign(signing -> signing.request(SdkHttpRequest.builder()
                                .method(SdkHttpMethod.GET)
                                .uri(uri)
                                .build())
                        .identity(AwsCredentialsIdentity.create(Minio.ACCESS_KEY, Minio.SECRET_KEY))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, Minio.REGION))
                .request();
        return signed.headers().entrySet().stream()
                .map(header -> header.getKey() + ": " + header.getValue().getFirst() + "\r\n")
                .collect(Collectors.joining("", request.line() + " HTTP/1.1\r\n", "\r\n"));
    }
}
