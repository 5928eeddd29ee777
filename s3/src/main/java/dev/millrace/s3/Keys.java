package dev.millrace.s3;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Secret;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.SystemPropertyCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSupplier;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/// The keys for each request, from the SDK's provider for an [S3Credentials].
final class Keys implements AwsCredentialsProvider, AutoCloseable {
    /// No keys could be had. The providers that use a network have retried by themselves.
    static final class Unavailable extends SdkClientException {
        private Unavailable(String message) {
            super(SdkClientException.builder().message(message));
        }
    }

    private final Log log;
    private final List<Object> opened = new ArrayList<>();
    private final AwsCredentialsProvider provider;
    private volatile @Nullable AwsCredentials latest;

    Keys(S3Credentials source, Region region, Transport transport, Log log) {
        this.log = log;
        this.provider = keep(
                switch (source) {
                    case S3Credentials.DefaultChain() ->
                        DefaultCredentialsProvider.builder().build();
                    case S3Credentials.Basic(Secret id, Secret secret) ->
                        () -> AwsBasicCredentials.create(id.reveal(), secret.reveal());
                    case S3Credentials.Session(Secret id, Secret secret, Secret token) ->
                        () -> AwsSessionCredentials.create(id.reveal(), secret.reveal(), token.reveal());
                    case S3Credentials.Profile profile -> profile(profile);
                    case S3Credentials.Environment() -> EnvironmentVariableCredentialsProvider.create();
                    case S3Credentials.SystemProperties() -> SystemPropertyCredentialsProvider.create();
                    case S3Credentials.Instance() -> InstanceProfileCredentialsProvider.create();
                    case S3Credentials.Anonymous() -> AnonymousCredentialsProvider.create();
                    case S3Credentials.AssumeRole role -> assume(role, region, transport);
                });
    }

    private static AwsCredentialsProvider profile(S3Credentials.Profile profile) {
        var builder = ProfileCredentialsProvider.builder().profileName(profile.name());
        if (profile.file() != null) {
            Path path = Path.of(profile.file());
            if (!Files.isReadable(path)) {
                throw new UsageException("cannot read the AWS profile file " + path);
            }
            builder.profileFile(ProfileFileSupplier.reloadWhenModified(path, ProfileFile.Type.CREDENTIALS));
        }
        return builder.build();
    }

    private AwsCredentialsProvider assume(S3Credentials.AssumeRole role, Region region, Transport transport) {
        StsClient sts = keep(StsClient.builder()
                .httpClient(transport)
                .region(region)
                .credentialsProvider(keep(DefaultCredentialsProvider.builder().build()))
                .build());
        return StsAssumeRoleCredentialsProvider.builder()
                .stsClient(sts)
                .refreshRequest(request -> request.roleArn(role.roleArn())
                        .roleSessionName(role.sessionName())
                        .externalId(
                                role.externalId() == null
                                        ? null
                                        : role.externalId().reveal())
                        .durationSeconds(Math.toIntExact(role.duration().toSeconds())))
                .build();
    }

    private <T> T keep(T resource) {
        opened.add(resource);
        return resource;
    }

    @Override
    public AwsCredentials resolveCredentials() {
        try {
            AwsCredentials keys = provider.resolveCredentials();
            latest = keys;
            return keys;
        } catch (RuntimeException e) {
            // The SDK appends an outline of the whole profile file.
            String problem = "no AWS credentials: "
                    + String.valueOf(e.getMessage()).replaceAll(": ProfileFile\\(.*?]\\)]\\)", "");
            if (!(provider instanceof DefaultCredentialsProvider)) {
                throw new Unavailable(problem);
            }
            log.log(Log.Level.DEBUG, problem); // The chain's account runs to a page.
            throw new Unavailable("no AWS credentials were found; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or"
                    + " AWS_PROFILE; the debug log says what was tried");
        }
    }

    /// Hides the keys that were used last.
    String redact(String text) {
        AwsCredentials keys = latest;
        if (keys == null || keys.accessKeyId() == null) {
            return text;
        }
        String rest = keys instanceof AwsSessionCredentials session ? hide(text, session.sessionToken()) : text;
        return hide(hide(rest, keys.secretAccessKey()), keys.accessKeyId());
    }

    private static String hide(String text, String secret) {
        return secret.isEmpty() ? text : text.replace(secret, new Secret(secret).toString());
    }

    @Override
    public void close() {
        for (Object resource : opened.reversed()) {
            if (resource instanceof SdkAutoCloseable closeable) {
                closeable.close();
            }
        }
    }
}
