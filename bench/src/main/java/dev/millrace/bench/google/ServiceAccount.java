package dev.millrace.bench.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.testkit.google.http.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;

/// Signs requests for access tokens with the stand-in's key.
final class ServiceAccount {
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();
    private static final long LIFE_SECONDS = 3600;

    private final JsonNode key;

    ServiceAccount(Path keyFile) throws IOException {
        this.key = Json.MAPPER.readTree(keyFile.toFile());
    }

    String project() {
        return key.path("project_id").asText();
    }

    /// The form to post to the token endpoint.
    String grant() {
        long now = Instant.now().getEpochSecond();
        JsonNode claims = Json.object()
                .put("iss", key.path("client_email").asText())
                .put("aud", "https://oauth2.googleapis.com/token")
                .put("scope", "https://www.googleapis.com/auth/cloud-platform")
                .put("iat", now)
                .put("exp", now + LIFE_SECONDS);
        String content = encode(Json.object().put("alg", "RS256")) + "." + encode(claims);
        return "grant_type=urn:ietf:params:oauth:grant-type:jwt-bearer&assertion=" + content + "." + sign(content);
    }

    private static String encode(JsonNode json) {
        return BASE64.encodeToString(json.toString().getBytes(UTF_8));
    }

    private String sign(String content) {
        byte[] secret =
                Base64.getMimeDecoder().decode(key.path("private_key").asText().replaceAll("-----.*-----", ""));
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(secret)));
            signature.update(content.getBytes(UTF_8));
            return BASE64.encodeToString(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
