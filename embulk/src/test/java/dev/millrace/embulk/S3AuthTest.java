package dev.millrace.embulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/// Takes each `auth_method` from a config to a request. One loopback server plays S3, STS and the instance's metadata.
class S3AuthTest extends WorkspaceTest {
    private static final String ROLE = """
            <AssumeRoleResponse><AssumeRoleResult><Credentials>
              <AccessKeyId>ROLE</AccessKeyId><SecretAccessKey>s</SecretAccessKey>
              <SessionToken>role-token</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration>
            </Credentials><AssumedRoleUser><Arn>arn:aws:sts::1:assumed-role/r/s</Arn></AssumedRoleUser>
            </AssumeRoleResult></AssumeRoleResponse>""";
    private static final String INSTANCE = """
            {"AccessKeyId": "INSTANCE", "SecretAccessKey": "s", "Token": "instance-token",
             "Expiration": "2999-01-01T00:00:00Z"}""";
    private static final Map<String, String> OPTIONS = Map.of(
            "basic", "access_key_id: BASIC, secret_access_key: s",
            "session", "access_key_id: SESSION, secret_access_key: s, session_token: session-token",
            "profile", "profile_file: $DIR/keys, profile_name: work",
            "assume_role", "account_id: 1, role_name: r");

    /// The listed prefix, which names the method, then the key and token that signed.
    private final Set<String> listings = ConcurrentHashMap.newKeySet();

    @Test
    void eachMethodSignsWithItsOwnKeys() throws IOException, InterruptedException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        try {
            runEveryMethod("http://127.0.0.1:" + server.getAddress().getPort());
        } finally {
            server.stop(0);
        }

        assertThat(listings)
                .containsExactlyInAnyOrder(
                        "basic BASIC -",
                        "session SESSION session-token",
                        "profile PROFILE -",
                        "env ENVIRONMENT environment-token",
                        "properties PROPERTY -",
                        "default PROPERTY -",
                        "instance INSTANCE instance-token",
                        "assume_role ROLE role-token",
                        "anonymous - -");
    }

    private void runEveryMethod(String endpoint) throws IOException, InterruptedException {
        work.write("keys", "[work]\naws_access_key_id=PROFILE\naws_secret_access_key=s\n");
        List<Path> configs =
                List.of("basic session profile env properties default instance assume_role anonymous".split(" "))
                        .stream()
                        .map(method -> work.write(method + ".yml", config(method, endpoint)))
                        .toList();
        ChildJvm.run(
                configs,
                Map.of(
                        "AWS_ENDPOINT_URL",
                        endpoint,
                        "AWS_ENDPOINT_URL_STS",
                        endpoint,
                        "AWS_EC2_METADATA_SERVICE_ENDPOINT",
                        endpoint,
                        "AWS_EC2_METADATA_DISABLED",
                        "false", // Else the SDK would not ask even this server.
                        "AWS_CONFIG_FILE",
                        work.path("none").toString(),
                        "AWS_SHARED_CREDENTIALS_FILE",
                        work.path("none").toString(),
                        "AWS_REGION",
                        "us-east-1",
                        "AWS_ACCESS_KEY_ID",
                        "ENVIRONMENT",
                        "AWS_SECRET_ACCESS_KEY",
                        "s",
                        "AWS_SESSION_TOKEN",
                        "environment-token"),
                "-Daws.accessKeyId=PROPERTY",
                "-Daws.secretAccessKey=s");
    }

    private String config(String method, String endpoint) {
        return ("in: {type: s3, bucket: lake, endpoint: '" + endpoint + "', region: us-east-1, last_path: a, "
                        + "path_prefix: " + method + ", parser: {type: json}, auth_method: " + method + ", "
                        + OPTIONS.getOrDefault(method, "") + "}\nout: {type: null}")
                .replace("$DIR", work.path("").toString());
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String body;
        if (path.startsWith("/latest/")) {
            body = path.endsWith("/security-credentials/loader") ? INSTANCE : "loader";
        } else if (exchange.getRequestMethod().equals("POST")) {
            body = ROLE;
        } else {
            listings.add(exchange.getRequestURI().getQuery().replaceFirst(".*prefix=(\\w+).*", "$1") + " "
                    + header(exchange, "Authorization").replaceFirst(".*Credential=(\\w+)/.*", "$1") + " "
                    + header(exchange, "X-Amz-Security-Token"));
            body = "<ListBucketResult><IsTruncated>false</IsTruncated></ListBucketResult>";
        }
        try (exchange) {
            exchange.sendResponseHeaders(200, body.length());
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    private static String header(HttpExchange exchange, String name) {
        return requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "-");
    }
}
