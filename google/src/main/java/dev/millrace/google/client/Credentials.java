package dev.millrace.google.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.api.client.util.SecurityUtils;
import com.google.auth.oauth2.ComputeEngineCredentials;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.Secret;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.util.Base64;
import java.util.List;

/// Turns an identity into the auth library's credentials. Its own messages may repeat a key, so none is passed on.
final class Credentials {
    static final String VARIABLE = "GOOGLE_APPLICATION_CREDENTIALS";

    private static final List<String> SCOPES = List.of(
            "https://www.googleapis.com/auth/bigquery", "https://www.googleapis.com/auth/devstorage.read_write");
    private static final String KEY_ADVICE =
            "it must be the JSON key of a service account or a user, as Google issues it";

    private Credentials() {}

    static GoogleCredentials load(GoogleIdentity identity) {
        GoogleCredentials found = switch (identity) {
            case GoogleIdentity.ApplicationDefault() -> applicationDefault();
            case GoogleIdentity.JsonKey(Secret json) -> parse(json);
            case GoogleIdentity.P12Key key -> unlock(key);
            case GoogleIdentity.ComputeEngine() -> ComputeEngineCredentials.create();
        };
        // Requests are repeated in one place only, and that includes those for a token.
        return (found.createScopedRequired() ? found.createScoped(SCOPES) : found).createWithCustomRetryStrategy(false);
    }

    private static GoogleCredentials applicationDefault() {
        try {
            return GoogleCredentials.getApplicationDefault();
        } catch (IOException | RuntimeException _) {
            throw new UsageException(
                    isNamedByVariable()
                            ? "cannot use the file that " + VARIABLE + " names: " + flawOfFile(System.getenv(VARIABLE))
                            : "no Google credentials were found; set " + VARIABLE
                                    + " to a key file, or run 'gcloud auth application-default login'");
        }
    }

    /// The value is not shown, as it may be the key itself.
    static String flawOfFile(String path) {
        return new File(path).canRead()
                ? KEY_ADVICE
                : "it does not exist or may not be read; set the variable to the path of a key file";
    }

    static boolean isNamedByVariable() {
        return !requireNonNullElse(System.getenv(VARIABLE), "").isEmpty();
    }

    @SuppressWarnings("deprecation") // That warns against keys from strangers, and this is the user's own.
    private static GoogleCredentials parse(Secret json) {
        try {
            return GoogleCredentials.fromStream(
                    new ByteArrayInputStream(json.reveal().getBytes(UTF_8)));
        } catch (IOException | RuntimeException _) {
            throw new UsageException("cannot use the Google key: " + KEY_ADVICE);
        }
    }

    private static GoogleCredentials unlock(GoogleIdentity.P12Key key) {
        PrivateKey privateKey;
        try {
            privateKey = SecurityUtils.loadPrivateKeyFromKeyStore(
                    SecurityUtils.getPkcs12KeyStore(),
                    new ByteArrayInputStream(
                            Base64.getDecoder().decode(key.base64().reveal())),
                    key.storePassword().reveal(),
                    "privatekey",
                    key.keyPassword().reveal());
        } catch (IOException | GeneralSecurityException _) {
            privateKey = null;
        }
        if (privateKey == null) {
            throw new UsageException(
                    "cannot use the Google key: it is not a service account's P12 file, or its password is wrong");
        }
        return ServiceAccountCredentials.newBuilder()
                .setClientEmail(key.email())
                .setPrivateKey(privateKey)
                .build();
    }
}
