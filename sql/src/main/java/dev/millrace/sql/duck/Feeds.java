package dev.millrace.sql.duck;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Stage;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The feeds that one statement reads.
final class Feeds implements AutoCloseable {
    private final JobContext context;
    private final boolean keepOrder;
    private final Set<String> pipes = ConcurrentHashMap.newKeySet();
    private final List<SharedFeed> shared = new CopyOnWriteArrayList<>();
    private final List<OrderedFeed> ordered = new CopyOnWriteArrayList<>();

    Feeds(JobContext context, boolean keepOrder) {
        this.context = context;
        this.keepOrder = keepOrder;
    }

    /// How many readers a pass may have.
    int readers() {
        return keepOrder ? 1 : context.resources().threads();
    }

    /// Starts a pass, and returns the maker of its readers. Each gives batches, and then null.
    Supplier<Supplier<@Nullable Batch>> open(ReadPlan plan) {
        var feed = new SharedFeed(plan.open(0, plan.inputs().size(), context), context);
        shared.add(feed);
        for (Input input : plan.inputs()) {
            if (input.bytes() < 0 && feed.supplier() != Stage.GENERATE && !pipes.add(input.name())) {
                throw new UsageException("the query reads " + input.name()
                        + " twice, but a pipe can be read only once; copy it to a file or a table first");
            }
        }
        if (!keepOrder) {
            return () -> feed.newReader()::next;
        }
        var inOrder = new OrderedFeed(feed, context);
        ordered.add(inOrder);
        return () -> inOrder::next;
    }

    /// A failure that a feed has told DuckDB of, or the one that comes before it in the input.
    Throwable earliest(Throwable failure) {
        return shared.stream()
                .map(feed -> feed.earliest(failure))
                .filter(other -> !other.equals(failure))
                .findFirst()
                .orElse(failure);
    }

    /// DuckDB's tasks have ended by now.
    @Override
    public void close() {
        ordered.forEach(OrderedFeed::close);
        Cleanup.each(shared, SharedFeed::close);
    }
}
