package dev.millrace.testkit.google.auth;

import dev.millrace.testkit.google.http.Json;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.UUID;

/// The one service account and the one user that the stand-in knows.
public final class Identity {
    public static final String PROJECT = "stand-in-project";
    public static final String EMAIL = "loader@" + PROJECT + ".iam.gserviceaccount.com";

    static final String KEY_ID = "stand-in-key";
    static final String CLIENT_ID = "stand-in-client";
    static final String CLIENT_SECRET = UUID.randomUUID().toString();
    static final String REFRESH_TOKEN = UUID.randomUUID().toString();
    /// One pair serves the whole JVM, because making one takes longer than the rest of a start.
    static final KeyPair KEYS = generateKeys();

    private Identity() {}

    private static KeyPair generateKeys() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /// The text of a `service_account` key file.
    public static String serviceAccountKey(URI tokenUri) {
        String key = Base64.getMimeEncoder(64, new byte[] {'\n'})
                .encodeToString(KEYS.getPrivate().getEncoded());
        return Json.object()
                .put("type", "service_account")
                .put("project_id", PROJECT)
                .put("private_key_id", KEY_ID)
                .put("private_key", "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n")
                .put("client_email", EMAIL)
                .put("client_id", CLIENT_ID)
                .put("token_uri", tokenUri.toString())
                .toPrettyString();
    }

    /// The text of an `authorized_user` credentials file.
    public static String userCredentials(URI tokenUri) {
        return Json.object()
                .put("type", "authorized_user")
                .put("client_id", CLIENT_ID)
                .put("client_secret", CLIENT_SECRET)
                .put("refresh_token", REFRESH_TOKEN)
                .put("token_uri", tokenUri.toString())
                .toPrettyString();
    }
}
