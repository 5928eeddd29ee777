package dev.millrace.bench.result;

import dev.millrace.bench.workload.Peer;
import dev.millrace.bench.workload.Target;
import dev.millrace.bench.workload.Workload;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/// The scores of one workload.
///
/// @param floor that of a plain download, if the input is in S3
public record Result(Workload workload, Score millrace, Map<Peer, Score> peers, Optional<Score> floor) {
    List<Score> scores() {
        return Stream.of(Stream.of(millrace), peers.values().stream(), floor.stream())
                .flatMap(Function.identity())
                .toList();
    }

    public boolean hasFailure() {
        return scores().stream().anyMatch(Score.Failed.class::isInstance);
    }

    public Optional<Score.Timed> fastestPeer() {
        return peers.values().stream()
                .flatMap(score -> score.timed().stream())
                .min(Comparator.comparingDouble(Score.Timed::wallSeconds));
    }

    /// How many times as fast as the fastest peer millrace was.
    public Optional<Double> ratio() {
        return millrace.timed().flatMap(own -> fastestPeer().map(peer -> peer.wallSeconds() / own.wallSeconds()));
    }

    /// Empty if a score that the target refers to is missing.
    public Optional<Boolean> meetsTarget() {
        return millrace.timed()
                .flatMap(own -> own.peakBytes() > Target.MAX_PEAK_BYTES ? Optional.of(false) : fastEnough(own));
    }

    private Optional<Boolean> fastEnough(Score.Timed own) {
        return switch (workload.target()) {
            case Target.Faster(double times) -> ratio().map(ratio -> ratio >= times);
            case Target.FasterAndCompact(double times, int percentLarger) ->
                fastestPeer()
                        .map(peer -> within(own, 1 / times, peer)
                                && own.outputBytes() * 100 <= peer.outputBytes() * (100 + percentLarger));
            case Target.FasterOrNearFloor(double times, double floorTimes) ->
                floor.flatMap(Score::timed)
                        .filter(download -> within(own, floorTimes, download))
                        .map(_ -> true)
                        .or(() -> ratio().map(ratio -> ratio >= times));
            case Target.CloseTo(Peer peer, double times) ->
                Optional.ofNullable(peers.get(peer)).flatMap(Score::timed).map(score -> within(own, times, score));
            case Target.MemoryOnly _ -> Optional.of(true);
        };
    }

    private static boolean within(Score.Timed own, double times, Score.Timed other) {
        return own.wallSeconds() <= times * other.wallSeconds();
    }
}
