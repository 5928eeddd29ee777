package dev.millrace.profile.log;

import java.time.Duration;
import java.time.Instant;

/// One finished statement. Its texts are stored as they are, so they must hold no secret.
///
/// @param kind as ClickHouse names it, such as `Select` or `Insert`
/// @param exception the message of its failure, or empty
public record QueryEntry(
        String queryId,
        String query,
        String kind,
        Instant start,
        Duration duration,
        long readRows,
        long readBytes,
        long writtenRows,
        long writtenBytes,
        String exception) {}
