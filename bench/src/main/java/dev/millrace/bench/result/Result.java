package dev.millrace.bench.result;

import dev.millrace.bench.workload.Door;
import dev.millrace.bench.workload.Peer;
import dev.millrace.bench.workload.Target;
import dev.millrace.bench.workload.Workload;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// The scores of one workload.
///
/// @param own millrace's, for each command that was timed
/// @param floor that of a plain download, if the input is in S3, or of the same command without stalls
public record Result(Workload workload, Map<Door, Score> own, Map<Peer, Score> peers, Optional<Score> floor) {
    /// Those of the peers and the floor.
    List<Score> otherScores() {
        return Stream.concat(peers.values().stream(), floor.stream()).toList();
    }

    List<Score> scores() {
        return Stream.concat(own.values().stream(), otherScores().stream()).toList();
    }

    public boolean hasFailure() {
        return scores().stream().anyMatch(Score.Failed.class::isInstance);
    }

    /// Empty if the command did not run, or failed.
    public Optional<Score.Timed> timed(Door door) {
        return Optional.ofNullable(own.get(door)).flatMap(Score::timed);
    }

    private Optional<Score.Timed> timed(Peer peer) {
        return Optional.ofNullable(peers.get(peer)).flatMap(Score::timed);
    }

    public Optional<Score.Timed> fastestPeer() {
        return peers.values().stream()
                .flatMap(score -> score.timed().stream())
                .min(Comparator.comparingDouble(Score.Timed::wallSeconds));
    }

    /// How many times as fast as the fastest peer the command was.
    public Optional<Double> ratio(Door door) {
        return ratio(door, fastestPeer());
    }

    public Optional<Double> ratio(Door door, Peer peer) {
        return ratio(door, timed(peer));
    }

    private Optional<Double> ratio(Door door, Optional<Score.Timed> other) {
        return timed(door).flatMap(score -> other.map(peer -> peer.wallSeconds() / score.wallSeconds()));
    }

    /// Empty if the verdict needs a score that is missing.
    public Optional<Boolean> meetsTarget(Door door) {
        return timed(door)
                .flatMap(score ->
                        score.peakBytes() > Target.MAX_PEAK_BYTES ? Optional.of(false) : fastEnough(door, score));
    }

    private Optional<Boolean> fastEnough(Door door, Score.Timed score) {
        return switch (workload.target(door)) {
            case Target.Faster(double times) -> ratio(door).map(ratio -> ratio >= times);
            case Target.FasterAndAheadOf(double times, Peer peer, double peerTimes) ->
                ratio(door)
                        .flatMap(ratio -> ratio < times
                                ? Optional.of(false)
                                : ratio(door, peer).map(ahead -> ahead >= peerTimes));
            case Target.FasterAndCompact(double times, int percentLarger) ->
                fastestPeer()
                        .map(peer -> within(score, 1 / times, peer)
                                && score.outputBytes() * 100 <= peer.outputBytes() * (100 + percentLarger));
            case Target.FasterOrNearFloor(double times, double floorTimes) ->
                floor.flatMap(Score::timed)
                        .filter(download -> within(score, floorTimes, download))
                        .map(_ -> true)
                        .or(() -> ratio(door).map(ratio -> ratio >= times));
            case Target.CloseTo(Peer peer, double times) -> timed(peer).map(other -> within(score, times, other));
            case Target.CloseToCopy(double times) -> timed(Door.COPY).map(copy -> within(score, times, copy));
            case Target.KeepsSpeed(int percent) ->
                floor.flatMap(Score::timed).map(calm -> within(score, 100.0 / percent, calm));
            case Target.MemoryOnly _ -> Optional.of(true);
        };
    }

    private static boolean within(Score.Timed score, double times, Score.Timed other) {
        return score.wallSeconds() <= times * other.wallSeconds();
    }
}
