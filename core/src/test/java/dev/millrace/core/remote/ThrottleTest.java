package dev.millrace.core.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private final Throttle throttle = new Throttle();
    private final Cancellation noWaiting = new Cancellation();

    /// Has up to `wanted` threads enter, lets `then` act on their turns, and returns how many got in without waiting.
    private int admitted(int wanted, Consumer<Throttle.Turn> then) throws InterruptedException {
        noWaiting.cancel("full");
        var done = new CompletableFuture<Boolean>();
        List<Throttle.Turn> turns = new ArrayList<>();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < wanted; i++) {
            var entered = new CompletableFuture<List<Throttle.Turn>>();
            threads.add(Thread.ofVirtual().start(() -> {
                try {
                    Throttle.Turn turn = throttle.enter(noWaiting);
                    entered.complete(List.of(turn));
                    done.join();
                    throttle.leave(turn);
                } catch (JobException _) {
                    entered.complete(List.of());
                }
            }));
            turns.addAll(entered.join());
        }
        turns.forEach(then);
        done.complete(true);
        for (Thread thread : threads) {
            thread.join();
        }
        return turns.size();
    }

    @Test
    void halvesWithEachRoundOfRefusalsAndGrowsWithSuccesses() throws InterruptedException {
        List<Integer> rounds = new ArrayList<>();
        for (int round = 0; round < 6; round++) {
            rounds.add(admitted(16, throttle::refused));
        }
        assertThat(rounds).containsExactly(16, 8, 4, 2, 1, 1);

        for (int round = 0; round < 20; round++) {
            admitted(16, _ -> throttle.succeeded());
        }
        assertThat(admitted(16, _ -> {})).isEqualTo(16);
    }

    @Test
    void aRequestWithinARequestNeedsNoTurnOfItsOwn() throws InterruptedException {
        admitted(1, throttle::refused);
        throttle.enter(noWaiting);

        throttle.leave(throttle.enter(noWaiting));

        assertThat(admitted(1, _ -> {})).isZero();
    }
}
