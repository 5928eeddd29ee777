package dev.millrace.testkit.google.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;

/// Verifies the JWT of a service account's grant.
final class Assertion {
    private static final String AUDIENCE = "https://oauth2.googleapis.com/token";
    private static final long LONGEST_SECONDS = 3600;
    private static final long SKEW_SECONDS = 300;

    private Assertion() {}

    /// Returns the `scope` claim. Times are compared with the system's clock, which is the one that clients sign by.
    static String verify(String jwt) {
        String[] parts = jwt.split("\\.", -1);
        require(parts.length == 3 && isSigned(parts), "Invalid JWT Signature.");
        JsonNode header = decode(parts[0]);
        JsonNode claims = decode(parts[1]);
        require(header.path("alg").asText().equals("RS256"), "Invalid JWT: the algorithm must be RS256.");
        require(header.path("kid").asText(Identity.KEY_ID).equals(Identity.KEY_ID), "Invalid JWT: unknown key ID.");
        require(claims.path("iss").asText().equals(Identity.EMAIL), "Invalid grant: account not found");
        require(claims.path("aud").asText().equals(AUDIENCE), "Invalid JWT: Failed audience check.");
        long now = Instant.now().getEpochSecond();
        long issued = claims.path("iat").asLong();
        long expires = claims.path("exp").asLong();
        require(
                issued <= now + SKEW_SECONDS && now < expires && expires - issued <= LONGEST_SECONDS,
                "Invalid JWT: Token must be a short-lived token (60 minutes) and in a reasonable timeframe.");
        return claims.path("scope").asText();
    }

    private static boolean isSigned(String[] parts) {
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initVerify(Identity.KEYS.getPublic());
            signature.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
            return signature.verify(Base64.getUrlDecoder().decode(parts[2]));
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            return false;
        }
    }

    private static JsonNode decode(String part) {
        return Json.parse(new String(Base64.getUrlDecoder().decode(part), UTF_8));
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new ApiException(400, "invalid_grant", message);
        }
    }
}
