package dev.millrace.google;

import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Secret;
import dev.millrace.google.client.GoogleAccess;
import dev.millrace.google.client.GoogleIdentity;
import dev.millrace.testkit.google.GoogleStandIn;
import dev.millrace.testkit.google.settings.Limit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/// Gives each test a stand-in of its own, with the bucket `staging`, and clients that retry without delay.
public abstract class StandInTest implements Log {
    protected static final String BUCKET = "staging";

    @TempDir
    protected Path directory;

    protected GoogleStandIn google;
    protected GoogleAccess access;
    protected final List<String> warnings = new CopyOnWriteArrayList<>();

    public static GoogleAccess accessTo(GoogleStandIn google) throws IOException {
        return GoogleAccess.fromEnvironment()
                .withEndpoint(google.endpoint())
                .withIdentity(new GoogleIdentity.JsonKey(new Secret(Files.readString(google.keyFile()))))
                .withRetries(new Retries(3, Duration.ofMillis(1), Duration.ofMillis(5)));
    }

    @BeforeEach
    final void startStandIn() throws IOException {
        google = GoogleStandIn.start(directory.resolve("google"));
        google.storage().createBucket(BUCKET);
        google.limits().set(Limit.REQUESTS_PER_SECOND, 100_000);
        access = accessTo(google);
    }

    @AfterEach
    final void stopStandIn() {
        google.close();
    }

    @Override
    public boolean isEnabled(Level level) {
        return level == Level.WARN;
    }

    @Override
    public void log(Level level, String message) {
        if (isEnabled(level)) {
            warnings.add(message);
        }
    }
}
