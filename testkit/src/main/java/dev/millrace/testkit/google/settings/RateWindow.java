package dev.millrace.testkit.google.settings;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/// Counts events by key over a sliding span of time.
public final class RateWindow {
    private final InstantSource clock;
    private final Duration span;
    private final Map<String, Deque<Instant>> events = new HashMap<>();

    public RateWindow(InstantSource clock, Duration span) {
        this.clock = clock;
        this.span = span;
    }

    /// Counts `amount` more events, unless that would make more than `limit`.
    public synchronized boolean admit(String key, int amount, long limit) {
        Instant now = clock.instant();
        Deque<Instant> recent = events.computeIfAbsent(key, _ -> new ArrayDeque<>());
        while (!recent.isEmpty() && !recent.getFirst().plus(span).isAfter(now)) {
            recent.removeFirst();
        }
        if ((long) recent.size() + amount > limit) {
            return false;
        }
        recent.addAll(Collections.nCopies(amount, now));
        return true;
    }
}
