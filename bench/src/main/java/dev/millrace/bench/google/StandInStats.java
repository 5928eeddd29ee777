package dev.millrace.bench.google;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;

/// What the stand-in says of itself.
///
/// @param cpuSeconds since it started
public record StandInStats(double cpuSeconds, Optional<Load> latestLoad) {
    /// @param cpuSecondsAtCreation the stand-in's own
    /// @param largestUnitBytes the most stored bytes that one worker must read alone
    public record Load(
            String id,
            Instant created,
            double cpuSecondsAtCreation,
            int files,
            long bytes,
            long rows,
            long largestUnitBytes) {}

    static StandInStats of(JsonNode stats) {
        return new StandInStats(
                stats.required("cpuSeconds").asDouble(),
                Optional.ofNullable(stats.get("latestLoad")).map(StandInStats::load));
    }

    private static Load load(JsonNode load) {
        return new Load(
                load.required("id").asText(),
                Instant.ofEpochMilli(load.required("createdEpochMillis").asLong()),
                load.required("cpuSecondsAtCreation").asDouble(),
                load.required("files").asInt(),
                load.required("bytes").asLong(),
                load.required("rows").asLong(),
                load.required("largestSplitUnitBytes").asLong());
    }
}
