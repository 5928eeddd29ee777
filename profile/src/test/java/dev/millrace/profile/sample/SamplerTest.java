package dev.millrace.profile.sample;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.runtime.Stage;
import dev.millrace.profile.Frame;
import dev.millrace.profile.Profile;
import dev.millrace.profile.Sample;
import dev.millrace.profile.Timeline;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplerTest {
    private static final Duration PERIOD = Duration.ofMillis(4);
    private static final long BURN_NANOS = 400_000_000;

    private final JobContext context = new JobContext(Resources.defaults(), Log.NONE);

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void findsTheHotMethodAndNotTheBlockedThread(boolean exactIfPossible) throws Exception {
        Pipe pipe = Pipe.open();
        try (var source = pipe.source();
                var _ = pipe.sink()) {
            Thread.ofPlatform()
                    .daemon()
                    .name("blocked")
                    .start(new FutureTask<>(() -> source.read(ByteBuffer.allocate(1))));
            Sampler sampler = Sampler.start(context, PERIOD, exactIfPossible && OS.LINUX.isCurrentOs());
            assertThat(burn()).isNotZero();
            Profile profile = sampler.stop();

            List<Sample> hot = samples(profile, SamplerTest.class.getName() + ".burn");
            assertThat(hot.size() * profile.period().toNanos()).isBetween(BURN_NANOS * 6 / 10, BURN_NANOS * 14 / 10);
            assertThat(hot.getFirst().thread().name())
                    .isEqualTo(Thread.currentThread().getName());
            assertThat(hot.getFirst().stack())
                    .anyMatch(frame -> frame.line().matches("dev/millrace/profile/sample/SamplerTest.java:\\d+"));
            assertThat(profile.samples())
                    .noneMatch(sample -> sample.thread().name().equals("blocked"));
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void showsNativeCodeOnJavaThreadsAndOnItsOwn() throws Throwable {
        try (Arena arena = Arena.ofShared();
                Sampler sampler = Sampler.start(context, PERIOD)) {
            MemorySegment lock = arena.allocate(JAVA_LONG);
            MemorySegment thread = arena.allocate(JAVA_LONG);
            MemorySegment spin = Linker.nativeLinker().defaultLookup().findOrThrow("pthread_spin_lock");
            call("pthread_spin_init", lock, 0L);
            call("pthread_spin_lock", lock);
            call("pthread_create", thread, 0L, spin, lock);
            Thread.sleep(500);
            call("pthread_spin_unlock", lock);
            call("pthread_join", thread.get(JAVA_LONG, 0), 0L);
            Thread caller = Thread.ofPlatform().start(() -> call("pthread_spin_lock", lock));
            Thread.sleep(500);
            call("pthread_spin_unlock", lock);
            caller.join();
            Profile profile = sampler.stop();

            assertThat(samples(profile, "[native thread]"))
                    .hasSizeGreaterThan(5)
                    .noneMatch(sample -> sample.thread().overhead());
            assertThat(samples(profile, "[native code]")).hasSizeGreaterThan(5);
        }
    }

    @Test
    void theTimelineAgreesWithTheMeter() throws InterruptedException {
        Sampler sampler = Sampler.start(context, PERIOD);
        try (var _ = context.meter().busy(Stage.WRITE)) {
            Thread.sleep(10);
            try (var _ = context.meter().waitingFor(Stage.UPLOAD)) {
                Thread.sleep(30);
            }
            Thread.sleep(10);
        }
        List<Timeline.Activity> activities =
                sampler.stop().timeline().lanes().getFirst().activities();

        assertThat(activities).extracting(Timeline.Activity::stage).containsExactly(Stage.WRITE, Stage.UPLOAD);
        assertThat(activities).extracting(Timeline.Activity::waiting).containsExactly(false, true);
        assertThat(total(activities.getFirst()) - context.meter().busyNanos(Stage.WRITE))
                .isBetween(-1000L, 1000L);
        assertThat(total(activities.getLast()) - context.meter().waitingNanos(Stage.UPLOAD))
                .isBetween(-1000L, 1000L);
    }

    @Test
    void twoSamplersEachCountInTheirOwnPeriod() {
        Sampler fine = Sampler.start(context, PERIOD);
        Sampler coarse = Sampler.start(context, Duration.ofMillis(40));
        assertThat(burn()).isNotZero();
        assertThat(samples(coarse.stop(), SamplerTest.class.getName() + ".burn"))
                .hasSizeBetween(6, 14);
        assertThat(samples(fine.stop(), SamplerTest.class.getName() + ".burn")).hasSizeBetween(60, 140);
    }

    @Test
    void recordsNothingButSamplesAndEndsWhenClosed() {
        try (var _ = Sampler.start(context, PERIOD)) {
            assertThat(FlightRecorder.getFlightRecorder().getEventTypes().stream()
                            .filter(EventType::isEnabled)
                            .map(EventType::getName)
                            .filter(name -> name.startsWith("jdk.")))
                    .isNotEmpty()
                    .allMatch(name -> name.contains("Sample"));
        }
        assertThat(FlightRecorder.getFlightRecorder().getRecordings()).isEmpty();
    }

    private static long burn() {
        var clock = ManagementFactory.getThreadMXBean();
        long state = 1;
        for (long end = clock.getCurrentThreadCpuTime() + BURN_NANOS; clock.getCurrentThreadCpuTime() < end; ) {
            for (int i = 0; i < 100_000; i++) {
                state = state * 6364136223846793005L + (state >>> 7) | 1;
            }
        }
        return state;
    }

    private static List<Sample> samples(Profile profile, String symbol) {
        return profile.samples().stream()
                .filter(sample -> sample.stack().stream().map(Frame::symbol).anyMatch(symbol::equals))
                .toList();
    }

    private static long total(Timeline.Activity activity) {
        return activity.nanos().stream().mapToLong(Long::longValue).sum();
    }

    @SuppressWarnings("restricted")
    private static void call(String function, Object... arguments) {
        Linker linker = Linker.nativeLinker();
        MemoryLayout[] layouts = Arrays.stream(arguments)
                .map(argument -> argument instanceof Long ? JAVA_LONG : ADDRESS)
                .toArray(MemoryLayout[]::new);
        try {
            var handle = linker.downcallHandle(
                    linker.defaultLookup().findOrThrow(function), FunctionDescriptor.of(JAVA_INT, layouts));
            assertThat(handle.invokeWithArguments(arguments)).isEqualTo(0);
        } catch (Throwable e) {
            throw new AssertionError(function, e);
        }
    }
}
