package dev.millrace.profile;

import dev.millrace.core.runtime.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/// Made-up profiles.
public final class Profiles {
    public static final Instant START = Instant.parse("2026-03-04T05:06:07.123456789Z");

    private Profiles() {}

    /// Has `count` samples of the job, and one of the compiler.
    public static Profile of(String thread, List<Frame> stack, int count) {
        List<Sample> samples = new ArrayList<>();
        samples.add(new Sample(new Sample.Origin(6, "C2", true), 0, List.of(new Frame("[JIT compiler]", "", true))));
        for (int i = 0; i < count; i++) {
            samples.add(new Sample(new Sample.Origin(7, thread, false), i * 1_000_000L, stack));
        }
        var lane = new Timeline.Lane(thread, List.of(new Timeline.Activity(Stage.READ, false, List.of(500_000_000L))));
        Duration second = Duration.ofSeconds(1);
        return new Profile(
                START,
                second,
                second,
                Duration.ofMillis(1),
                true,
                samples,
                new Timeline(second.toNanos(), List.of(lane)));
    }
}
