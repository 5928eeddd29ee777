package dev.millrace.testkit.google.job;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/// What is known of a job.
///
/// @param kind `load` or `copy`
/// @param state `PENDING`, `RUNNING` or `DONE`
/// @param configuration the REST `configuration.load` or `configuration.copy`
/// @param sourceFiles the URIs that a load found, after wildcards
/// @param sourceBytes their stored size
/// @param splitUnits the stored bytes of each piece that one worker must read alone: an Avro block, a gzip file, a
///     CSV file with quoted newlines, or a split of plain text
/// @param cpuAtCreation the CPU time that this process had used when the job was created
public record RecordedJob(
        String id,
        String kind,
        String location,
        String state,
        JsonNode configuration,
        Optional<Failure> error,
        List<String> sourceFiles,
        long sourceBytes,
        List<Long> splitUnits,
        long outputRows,
        Instant created,
        Duration cpuAtCreation) {
    /// The `errorResult`, and the messages that follow it in `errors`.
    public record Failure(String reason, String message, List<String> details) {}

    public long largestSplitUnit() {
        return splitUnits.stream().mapToLong(Long::longValue).max().orElse(0);
    }
}
