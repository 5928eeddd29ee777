package dev.millrace.embulk.aws;

import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.s3.S3Credentials;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/// The values of `auth_method`, each with the options that belong to it.
enum AuthMethod {
    BASIC("access_key_id", "secret_access_key"),
    SESSION("access_key_id", "secret_access_key", "session_token"),
    PROFILE("profile_file", "profile_name"),
    ASSUME_ROLE("account_id", "role_name", "external_id", "duration_in_seconds", "arn_partition", "session_name"),
    ENV,
    PROPERTIES,
    INSTANCE,
    DEFAULT,
    ANONYMOUS;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> keys;

    AuthMethod(String... keys) {
        this.keys = List.of(keys);
    }

    static S3Credentials credentials(Section options) {
        AuthMethod method = options.find("auth_method")
                .map(value -> value.lowerCaseChoice(AuthMethod.class))
                .orElse(BASIC);
        method.refuseKeysOfOthers(options);
        return switch (method) {
            case BASIC -> basic(options);
            case SESSION ->
                new S3Credentials.Session(
                        options.require("access_key_id").secret(),
                        options.require("secret_access_key").secret(),
                        options.require("session_token").secret());
            case PROFILE ->
                new S3Credentials.Profile(
                        options.find("profile_file").map(Value::text).orElse(null),
                        options.text("profile_name", "default"));
            case ASSUME_ROLE -> assumedRole(options);
            case ENV -> new S3Credentials.Environment();
            case PROPERTIES -> new S3Credentials.SystemProperties();
            case INSTANCE -> new S3Credentials.Instance();
            case DEFAULT -> new S3Credentials.DefaultChain();
            case ANONYMOUS -> new S3Credentials.Anonymous();
        };
    }

    private String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    private void refuseKeysOfOthers(Section options) {
        for (AuthMethod other : values()) {
            for (String key : other.keys) {
                Optional<Value> given = options.find(key);
                if (given.isPresent() && !keys.contains(key)) {
                    throw given.get().error("belongs to auth_method: " + other.label() + ", not " + label());
                }
            }
        }
    }

    private static S3Credentials basic(Section options) {
        if (BASIC.keys.stream().allMatch(key -> options.find(key).isEmpty())) {
            options.find("auth_method")
                    .ifPresent(method -> method.warn("no keys are given, so the AWS SDK looks for some"));
            options.differs(
                    "access_key_id",
                    "without keys, sends anonymous requests",
                    "looks for keys as auth_method: default does");
            return new S3Credentials.DefaultChain();
        }
        return new S3Credentials.Basic(
                options.require("access_key_id").secret(),
                options.require("secret_access_key").secret());
    }

    private static S3Credentials assumedRole(Section options) {
        String arn = "arn:" + options.text("arn_partition", "aws") + ":iam::"
                + options.require("account_id").text() + ":role/"
                + options.require("role_name").text();
        return new S3Credentials.AssumeRole(
                arn,
                options.text("session_name", "embulk"),
                options.find("external_id").map(Value::secret).orElse(null),
                Duration.ofSeconds(options.integer("duration_in_seconds", 3600, 1)));
    }
}
