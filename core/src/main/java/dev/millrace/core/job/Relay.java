package dev.millrace.core.job;

import dev.millrace.core.runtime.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/// Hands a number from each slice of a feed to the next, in the order of their claims.
public final class Relay {
    /// One slice's place in the order.
    public record Leg(CompletableFuture<Long> taken, CompletableFuture<Long> given) {
        /// Waits for the slice before, and throws its failure if it had one.
        public long take() {
            return Futures.await(taken);
        }

        public void give(long value) {
            given.complete(value);
        }

        /// Runs work that gives, or else passes its failure on, so that no later slice waits for good.
        public <T> T run(Supplier<T> work) {
            try {
                return work.get();
            } catch (RuntimeException | Error e) {
                given.completeExceptionally(e);
                throw e;
            }
        }
    }

    private CompletableFuture<Long> last = CompletableFuture.completedFuture(0L);

    /// Call it from a claim. The first leg takes zero.
    public Leg next() {
        var leg = new Leg(last, new CompletableFuture<>());
        last = leg.given;
        return leg;
    }

    /// As [#next], but the leg takes zero and waits for none.
    public Leg restart() {
        last = CompletableFuture.completedFuture(0L);
        return next();
    }
}
