package dev.millrace.testkit.google;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auth.oauth2.UserCredentials;
import dev.millrace.testkit.google.auth.Identity;
import dev.millrace.testkit.google.faults.Fault;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.server.RecordedRequest;
import dev.millrace.testkit.google.settings.Limit;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoogleTransportTest extends StandInFixture {
    private static final String SCOPES = "https://www.googleapis.com/auth/";

    @Test
    void anUnknownRouteFailsTheTestAtClose() {
        assertRefused(call("GET", "/storage/v2/b", ""), 400, "Unknown route");
        assertThatThrownBy(google::close).isInstanceOf(AssertionError.class).hasMessageContaining("/storage/v2/b");
    }

    @Test
    void aParameterThatWouldBeIgnoredIsAViolation() {
        assertRefused(call("GET", "/storage/v1/b/bkt/o?matchGlob=a", ""), 400, "matchGlob");
        assertThat(google.takeViolations()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST | /storage/v1/b?project=p       | {'name':'new','colour':'red'}              | colour
            POST | /storage/v1/b?project=p       | {'name':'new','metageneration':1}          | metageneration
            POST | /storage/v1/b?project=p       | {'name':'new','lifecycle':{'rule':{}}}     | lifecycle.rule
            GET  | /storage/v1/b/bkt?projection=x | ``                                        | projection=x
            GET  | /storage/v1/b/bkt/o?fields=items(sise) | ``                                | sise
            """)
    void callsMustFitTheDiscoveryDocuments(String method, String target, String body, String named) {
        assumeTrue(GoogleStandIn.Options.defaults().discovery().isPresent(), "MILLRACE_DISCOVERY is not set");
        assertRefused(call(method, target, body), 400, named);
        assertThat(google.takeViolations()).singleElement().asString().contains(named);
    }

    @Test
    void honoursFieldMasksGzipBodiesAndMethodOverrides() throws IOException {
        tables.createTable("d", "t", json("{" + ID + "}"));
        HttpResponse<String> patched = send(
                "POST",
                TABLES + "/t?fields=description,schema/fields(name)",
                gzip(json("{'description':'new'}")),
                "Content-Encoding",
                "gzip",
                "X-HTTP-Method-Override",
                "PATCH");
        assertThat(patched.body()).isEqualTo(json("{'description':'new','schema':{'fields':[{'name':'id'}]}}"));
        assertThat(google.requests().getLast().method()).isEqualTo("PATCH");
    }

    @Test
    void tokensMustBeLiveAndInScope() throws IOException {
        String token = "Bearer "
                + credentials()
                        .createScoped(SCOPES + "devstorage.read_only")
                        .refreshAccessToken()
                        .getTokenValue();
        assertThat(call("GET", "/storage/v1/b/bkt", "", "Authorization", token).statusCode())
                .isEqualTo(200);
        assertRefused(call("DELETE", "/storage/v1/b/bkt/o/a", "", "Authorization", token), 403, "scopes");
        assertRefused(call("GET", TABLES, "", "Authorization", token), 403, "scopes");
        assertRefused(call("GET", TABLES, "", "Authorization", "none"), 401, "authError");
        google.clock().advance(Duration.ofHours(1));
        assertRefused(call("GET", "/storage/v1/b/bkt", "", "Authorization", token), 401, "authError");
    }

    @ParameterizedTest
    @CsvSource({"iss, other, account", "aud, other, audience", "exp, 1, short-lived", "scope, other, invalid_scope"})
    void refusesAGrantWithAWrongClaim(String claim, String value, String text) throws GeneralSecurityException {
        assertRefused(grant(claims().put(claim, value), credentials().getPrivateKey()), 400, text);
    }

    @Test
    void refusesAGrantSignedByAnotherKey() throws GeneralSecurityException {
        KeyPairGenerator keys = KeyPairGenerator.getInstance("RSA");
        keys.initialize(2048);
        assertRefused(grant(claims(), keys.generateKeyPair().getPrivate()), 400, "Signature");
        assertThat(grant(claims(), credentials().getPrivateKey()).body()).contains("access_token");
    }

    @Test
    void googlesClientReplacesATokenThatExpiresMidRun() {
        google.faults().on("GET", "/b/bkt$").once(Fault.expireTokens());
        assertThat(storage().get("bkt").getName()).isEqualTo("bkt");
        assertThat(google.requests()).extracting(RecordedRequest::status).containsExactly(200, 401, 200, 200);
    }

    @Test
    void exchangesAUsersRefreshToken() throws IOException {
        JsonNode file = Json.parse(Files.readString(google.userCredentialsFile()));
        UserCredentials.Builder user = UserCredentials.newBuilder()
                .setClientId(file.path("client_id").asText())
                .setClientSecret(file.path("client_secret").asText())
                .setRefreshToken(file.path("refresh_token").asText())
                .setTokenServerUri(google.endpoint().resolve("/token"));
        String token = user.build().refreshAccessToken().getTokenValue();
        assertThat(call("GET", TABLES, "", "Authorization", "Bearer " + token).statusCode())
                .isEqualTo(200);
        assertThatThrownBy(user.setRefreshToken("revoked").build()::refreshAccessToken)
                .hasMessageContaining("invalid_grant");
    }

    @Test
    void limitsTheRateAndConcurrencyOfCalls() {
        google.clock().stopAt(Instant.now());
        google.limits().set(Limit.REQUESTS_PER_SECOND, 1);
        assertThat(get(TABLES).has("error")).isFalse();
        assertRefused(call("GET", TABLES, ""), 403, "rateLimitExceeded");
        google.clock().advance(Duration.ofSeconds(1));
        assertThat(get(TABLES).has("error")).isFalse();
        google.limits().set(Limit.CONCURRENT_REQUESTS, 0);
        assertRefused(call("GET", PROJECT + "/datasets/d", ""), 403, "rateLimitExceeded");
    }

    private static ObjectNode claims() {
        long now = Instant.now().getEpochSecond();
        return Json.object()
                .put("iss", Identity.EMAIL)
                .put("aud", "https://oauth2.googleapis.com/token")
                .put("iat", now)
                .put("exp", now + 3600)
                .put("scope", SCOPES + "bigquery");
    }

    private HttpResponse<String> grant(JsonNode claims, PrivateKey key) throws GeneralSecurityException {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String signed = base64.encodeToString(json("{'alg':'RS256'}").getBytes(UTF_8)) + "."
                + base64.encodeToString(claims.toString().getBytes(UTF_8));
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(key);
        signature.update(signed.getBytes(UTF_8));
        return call(
                "POST",
                "/token",
                "grant_type=urn:ietf:params:oauth:grant-type:jwt-bearer&assertion=" + signed + "."
                        + base64.encodeToString(signature.sign()));
    }
}
