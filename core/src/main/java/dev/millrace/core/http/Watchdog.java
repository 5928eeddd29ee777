package dev.millrace.core.http;

import dev.millrace.core.bytes.BlockInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/// Ends reads that have waited too long, for which the JDK's client has no setting.
final class Watchdog {
    private static final int CHECKS_PER_PATIENCE = 4;

    private final Duration patience;
    private final Map<Body, Long> readingSince = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().name("http-watchdog").factory());

    Watchdog(Duration patience) {
        this.patience = patience;
        long period = patience.toNanos() / CHECKS_PER_PATIENCE;
        var _ = timer.scheduleWithFixedDelay(this::check, period, period, TimeUnit.NANOSECONDS);
    }

    /// The same body, which fails in plain words if it stalls or is cut.
    Body watch(InputStream body) {
        return new Body(body);
    }

    private void check() {
        readingSince.forEach((body, since) -> {
            if (System.nanoTime() - since > patience.toNanos()) {
                body.stalled = true;
                body.close();
            }
        });
    }

    void close() {
        timer.shutdownNow();
    }

    final class Body extends BlockInputStream {
        private final InputStream in;
        private volatile boolean stalled;

        Body(InputStream in) {
            this.in = in;
        }

        @Override
        protected int readSome(byte[] target, int start, int limit) throws IOException {
            readingSince.put(this, System.nanoTime());
            try {
                int count = in.read(target, start, limit);
                if (!stalled) {
                    return count;
                }
            } catch (IOException e) {
                if (!stalled) {
                    throw new IOException("the download ended early", e);
                }
            } finally {
                readingSince.remove(this);
            }
            throw new IOException("the server stopped sending");
        }

        @Override
        public void close() {
            try {
                in.close();
            } catch (IOException _) {
                // The connection is gone either way.
            }
        }
    }
}
