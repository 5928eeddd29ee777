package dev.millrace.embulk.google;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.Secret;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.google.client.GoogleAccess;
import dev.millrace.google.client.GoogleIdentity;
import dev.millrace.google.storage.GcsBucket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/// Reads who a plugin acts as, and which bucket it uses.
public final class GoogleOptions {
    private static final String USUAL_PASSWORD = "notasecret";

    /// The values of `auth_method`.
    public enum AuthMethod {
        APPLICATION_DEFAULT,
        AUTHORIZED_USER,
        COMPUTE_ENGINE,
        JSON_KEY,
        PRIVATE_KEY,
        SERVICE_ACCOUNT
    }

    private GoogleOptions() {}

    public static GcsBucket bucketForReading(Section options) {
        return bucket(options, 1000, 300_000, GcsBucket.ANY_CONTENT);
    }

    public static GcsBucket bucketForWriting(Section options) {
        return bucket(options, 500, 30_000, options.text("content_type", GcsBucket.ANY_CONTENT));
    }

    private static GcsBucket bucket(Section options, int firstMillis, int maxMillis, String contentType) {
        GoogleAccess access = access(options, AuthMethod.PRIVATE_KEY)
                .withRetries(new Retries(
                        options.integer("max_connection_retry", 10, 0),
                        Duration.ofMillis(options.integer("initial_retry_interval_millis", firstMillis, 0)),
                        Duration.ofMillis(options.integer("maximum_retry_interval_millis", maxMillis, 0))));
        return options.require("bucket").parse(name -> new GcsBucket(name, access, contentType));
    }

    /// @param usual the plugin's own default
    public static GoogleAccess access(Section options, AuthMethod usual) {
        options.withoutEffect("sends it with each request", "requests name millrace", "application_name");
        options.ignore("json_keyfile", "service_account_email", "store_pass", "key_pass");
        List<Value> p12 = Stream.of("p12_keyfile", "p12_keyfile_fullpath", "p12_keyfile_path")
                .map(options::find)
                .flatMap(Optional::stream)
                .toList();
        AuthMethod method = options.find("auth_method")
                .map(value -> value.lowerCaseChoice(AuthMethod.class))
                .orElse(usual);
        if (method == AuthMethod.APPLICATION_DEFAULT) {
            options.find("json_keyfile")
                    .ifPresent(key -> key.warn("only names the project, unless auth_method is service_account"));
        }
        if (method == AuthMethod.PRIVATE_KEY && p12.isEmpty()) {
            throw options.error("'p12_keyfile' is required; for a JSON key, set auth_method: json_key");
        }
        GoogleIdentity identity = switch (method) {
            case APPLICATION_DEFAULT -> new GoogleIdentity.ApplicationDefault();
            case COMPUTE_ENGINE -> new GoogleIdentity.ComputeEngine();
            case AUTHORIZED_USER, JSON_KEY, SERVICE_ACCOUNT -> jsonKey(options.require("json_keyfile"));
            case PRIVATE_KEY -> p12Key(options, p12.getFirst());
        };
        return GoogleAccess.fromEnvironment().withIdentity(identity);
    }

    public static GoogleIdentity.JsonKey jsonKey(Value file) {
        return new GoogleIdentity.JsonKey(new Secret(new String(content(file), UTF_8)));
    }

    private static GoogleIdentity p12Key(Section options, Value file) {
        return new GoogleIdentity.P12Key(
                options.require("service_account_email").text(),
                new Secret(Base64.getEncoder().encodeToString(content(file))),
                new Secret(options.text("store_pass", USUAL_PASSWORD)),
                new Secret(options.text("key_pass", USUAL_PASSWORD)));
    }

    /// Reads a path, `{content: TEXT}` or `{base64: TEXT}`. No message shows the value, which may be the key itself.
    private static byte[] content(Value file) {
        try {
            if (file.isMap()) {
                Optional<Value> base64 = file.section().find("base64");
                return base64.isPresent()
                        ? Base64.getMimeDecoder().decode(base64.get().text())
                        : file.section().require("content").text().getBytes(UTF_8);
            }
            return Files.readAllBytes(Path.of(
                    file.text().replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home")))));
        } catch (IOException e) {
            throw file.error(
                    requireNonNull(JobException.cannot("read the file", e).getMessage())
                            + "; give a path, or the key as {content: TEXT}");
        } catch (IllegalArgumentException _) {
            throw file.error("expected a path, {content: TEXT} or {base64: TEXT}");
        }
    }
}
