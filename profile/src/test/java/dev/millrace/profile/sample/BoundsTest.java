package dev.millrace.profile.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.millrace.core.runtime.Stage;
import dev.millrace.profile.Sample;
import dev.millrace.profile.Timeline;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class BoundsTest {
    @Test
    void aLongTimelineKeepsItsTotalsInFewSteps() {
        var random = new SplittableRandom(1);
        var recorder = new StageRecorder(0);
        long now = 0;
        long busy = 0;
        for (int span = 0; span < 100_000; span++) {
            long length = 1L << random.nextInt(34);
            boolean waiting = span >= 50_000;
            recorder.spent(Stage.READ, waiting, now, now + length);
            now += length;
            busy += waiting ? 0 : length;
        }
        Timeline timeline = recorder.finish(now);
        List<Long> steps = timeline.lanes().getFirst().activities().getFirst().nanos();
        assertThat(steps).hasSizeBetween(Series.STEPS / 2, Series.STEPS);
        assertThat(steps.stream().mapToLong(Long::longValue).sum()).isCloseTo(busy, withinPercentage(1e-6));
        assertThat(steps.getFirst()).isCloseTo(timeline.stepNanos(), withinPercentage(1e-6));
        assertThat(steps.getLast()).isZero();
    }

    @Test
    void threadsBeyondTheLimitShareALane() throws InterruptedException {
        var recorder = new StageRecorder(0);
        for (int i = 0; i < StageRecorder.MAX_LANES + 50; i++) {
            Thread.ofVirtual()
                    .name("t" + i)
                    .start(() -> recorder.spent(Stage.READ, false, 0, 10))
                    .join();
        }
        assertThat(recorder.finish(10).lanes()).hasSize(StageRecorder.MAX_LANES + 1);
    }

    @Test
    void thinnedSamplesKeepTheirProportionsAndTotal() {
        var reservoir = new Reservoir(Duration.ofMillis(1), 2000);
        for (int i = 0; i < 100_000; i++) {
            reservoir.add(new Sample.Origin(1, "t", false), i, i < 50_000 ? 0.5e6 : 1.5e6, Stacks.UNKNOWN);
        }
        assertThat(reservoir.samples()).hasSize(2000);
        assertThat(reservoir.period()).isEqualTo(Duration.ofMillis(50));
        assertThat(reservoir.samples().stream()
                        .filter(sample -> sample.nanos() < 50_000)
                        .count())
                .isBetween(430L, 570L);
    }
}
