package dev.millrace.testkit.google.server;

import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Route;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import dev.millrace.testkit.google.settings.RateWindow;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicInteger;

/// Applies BigQuery's limits on the rate and concurrency of API calls.
final class Throttle {
    private final Limits limits;
    private final RateWindow calls;
    private final AtomicInteger active = new AtomicInteger();

    Throttle(Limits limits, InstantSource clock) {
        this.limits = limits;
        this.calls = new RateWindow(clock, Duration.ofSeconds(1));
    }

    Response handle(Route route, Request request) throws IOException {
        if (!route.id().startsWith("bigquery.")) {
            return route.handler().handle(request);
        }
        try {
            if (active.incrementAndGet() > limits.get(Limit.CONCURRENT_REQUESTS)
                    || !calls.admit(route.id(), 1, limits.get(Limit.REQUESTS_PER_SECOND))) {
                throw new ApiException(
                        403, "rateLimitExceeded", "Exceeded rate limits: too many api requests per user per method");
            }
            return route.handler().handle(request);
        } finally {
            active.decrementAndGet();
        }
    }
}
