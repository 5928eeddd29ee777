package dev.millrace.profile.sample;

import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.profile.Timeline;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Builds a timeline from a meter's spans, in memory that does not grow with the length of the job.
final class StageRecorder implements Meter.Observer {
    static final int MAX_LANES = 512;
    private static final String OTHER_THREADS = "other threads";

    private final long startNanos;
    private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
    private volatile long endNanos = Long.MAX_VALUE;

    StageRecorder(long startNanos) {
        this.startNanos = startNanos;
    }

    @Override
    public void spent(Stage stage, boolean waiting, long fromNanos, long toNanos) {
        String name = Thread.currentThread().getName();
        Lane lane = lanes.get(name);
        if (lane == null) {
            lane = lanes.computeIfAbsent(lanes.size() < MAX_LANES ? name : OTHER_THREADS, _ -> new Lane());
        }
        lane.add(stage, waiting, Math.max(0, fromNanos - startNanos), toNanos - startNanos);
    }

    /// @param end the nanoseconds since the start, which no span so far has passed
    Timeline finish(long end) {
        endNanos = end;
        return new Timeline(
                Series.stepFor(end),
                lanes.entrySet().stream()
                        .map(lane ->
                                new Timeline.Lane(lane.getKey(), lane.getValue().activities()))
                        .toList());
    }

    private final class Lane {
        private final Map<Stage, Series> busy = new EnumMap<>(Stage.class);
        private final Map<Stage, Series> heldUp = new EnumMap<>(Stage.class);

        synchronized void add(Stage stage, boolean waiting, long from, long to) {
            long until = Math.min(to, endNanos);
            (waiting ? heldUp : busy).computeIfAbsent(stage, _ -> new Series()).add(from, until, (double)
                    (until - from));
        }

        synchronized List<Timeline.Activity> activities() {
            List<Timeline.Activity> all = new ArrayList<>();
            busy.forEach((stage, series) -> all.add(new Timeline.Activity(stage, false, series.steps(endNanos))));
            heldUp.forEach((stage, series) -> all.add(new Timeline.Activity(stage, true, series.steps(endNanos))));
            return all;
        }
    }
}
