package dev.millrace.core.remote;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.MillraceException;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.MemoryBudget;
import dev.millrace.core.runtime.Permits;
import dev.millrace.core.runtime.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;

/// Runs the requests of one writer on upload threads, within the job's upload budget. The first failure stops them all.
///
/// Only parts on their way count against the budget. Were a part charged while it fills, open writers could hold the
/// whole budget between them, each with too little to send.
public final class PartSender {
    /// Each part is charged at least this share of the budget, which bounds the threads of many tiny objects.
    private static final int MAX_PARTS_IN_FLIGHT = 128;

    /// Small enough that no collector treats a block as a huge object.
    private static final int BLOCK_BYTES = 256 << 10;

    private static final JobContext.Key<Supplies> SUPPLIES =
            _ -> new Supplies(new BlockPool(BLOCK_BYTES), Executors.newCachedThreadPool(Stage.UPLOAD.threads()));

    /// What the senders of a job share.
    private record Supplies(BlockPool blocks, ExecutorService threads) implements JobContext.Shared {
        @Override
        public void close() {
            threads.shutdownNow();
        }
    }

    private final JobContext context;
    private final Supplies supplies;
    private final MemoryBudget budget;
    private final Permits inFlight;
    private final Cancellation stop = new Cancellation();
    private final List<CompletableFuture<?>> requests = new ArrayList<>();

    public PartSender(JobContext context) {
        this.context = context;
        this.supplies = context.get(SUPPLIES);
        this.budget = context.uploadBudget();
        this.inFlight = new Permits(context.resources().limits().partsInFlight());
        Cancellation signal = stop; // The job keeps its callbacks, and must not keep this sender with them.
        context.cancellation().onCancel(why -> signal.cancel(requireNonNull(why.getMessage())));
    }

    public Part newPart() {
        return new Part(supplies.blocks);
    }

    /// Cancelled by the first failure, by the job, or by [#halt].
    public Cancellation stop() {
        return stop;
    }

    /// Starts a request that carries no part.
    public <T> CompletableFuture<T> run(Supplier<T> request) {
        return then(CompletableFuture.completedFuture(true), _ -> request.get());
    }

    /// Starts a request once another has succeeded.
    public <B, T> CompletableFuture<T> then(CompletableFuture<B> before, Function<B, T> request) {
        return track(before.thenApplyAsync(result -> work(() -> request.apply(result)), supplies.threads));
    }

    /// Waits for room in the budget. The part is released when its request has ended, or can no longer start.
    public <B, T> CompletableFuture<T> send(Part part, CompletableFuture<B> before, Function<B, T> request) {
        long charge = Math.max(part.footprint(), context.resources().uploadBytes() / MAX_PARTS_IN_FLIGHT);
        Permits.Permit permit;
        try (var _ = context.meter().waitingFor(Stage.UPLOAD)) {
            permit = inFlight.take();
            budget.acquire(charge);
        }
        return track(then(before, request).whenComplete((_, _) -> {
            part.release();
            budget.release(charge);
            permit.close();
        }));
    }

    /// Stops the requests and waits until they have ended, so that nothing arrives after a clean-up.
    public void halt() {
        stop.cancel("the upload was aborted");
        requests.forEach(request -> request.handle((_, _) -> true).join());
    }

    private <T> CompletableFuture<T> track(CompletableFuture<T> request) {
        requests.removeIf(CompletableFuture::isDone);
        requests.add(request);
        return request;
    }

    private <T> T work(Supplier<T> request) {
        try (var _ = context.meter().busy(Stage.UPLOAD)) {
            return request.get();
        } catch (RuntimeException | Error e) {
            stop.cancel(e instanceof MillraceException ? requireNonNull(e.getMessage()) : e.toString());
            throw e;
        }
    }
}
