package dev.millrace.testkit.google.settings;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/// The server's time, which follows the system's until a test moves or stops it.

public final class ServerClock implements InstantSource {
    private InstantSource source = InstantSource.system();

    @Override
    public synchronized Instant instant() {
        return source.instant();
    }

    public synchronized void advance(Duration amount) {
        source = InstantSource.offset(source, amount);
    }

    /// From now on only [#advance] moves the clock.
    public synchronized void stopAt(Instant time) {
        source = InstantSource.fixed(time);
    }
}
