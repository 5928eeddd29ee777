package dev.millrace.formats.parquet.write;

import dev.millrace.core.runtime.ArrayPool;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.block.BlockCodec;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.apache.parquet.format.CompressionCodec;

/// The pages of a job's files that are yet to be encoded. Each worker works them off after its batch, so there are no
/// further threads, and the backlog stays short. Safe for many threads.
final class Backlog implements JobContext.Shared {

    /// Of what the rows may take, footers get one part in so many.
    private static final int FOOTER_SHARE = 8;

    record Key(Schema schema, ParquetOutput format) implements JobContext.Key<Backlog> {
        @Override
        public Backlog open(JobContext context) {
            return new Backlog(this, context);
        }
    }

    private record Task(Function<PageBuilder, Page> work, CompletableFuture<Page> page) {}

    private final List<Leaf> leaves;
    private final BlockCodec codec;
    private final Meter meter;
    private final ArrayPool pool;
    private final FooterSpace footers;
    private final List<Queue<Dictionary>> idleDictionaries;
    private final Queue<Task> tasks = new ConcurrentLinkedQueue<>();
    private final Deque<PageBuilder> idleBuilders = new ConcurrentLinkedDeque<>();

    private Backlog(Key key, JobContext context) {
        this.leaves = Leaf.of(key.schema(), key.format().timestampDigits());
        this.codec = BlockCodec.valueOf(key.format().compression().name());
        this.idleDictionaries = leaves.stream()
                .<Queue<Dictionary>>map(_ -> new ConcurrentLinkedQueue<>())
                .toList();
        this.meter = context.meter();
        this.pool = new ArrayPool(context.resources().containerBytes());
        this.footers = new FooterSpace(context.resources().containerBytes() / FOOTER_SHARE);
    }

    List<Leaf> leaves() {
        return leaves;
    }

    FooterSpace footers() {
        return footers;
    }

    ArrayPool pool() {
        return pool;
    }

    /// Empty ones that earlier chunks of the column have left. Like pages, they live too long to be left to the
    /// collector.
    Queue<Dictionary> idleDictionaries(int column) {
        return idleDictionaries.get(column);
    }

    CompressionCodec codec() {
        return codec == BlockCodec.NONE ? CompressionCodec.UNCOMPRESSED : CompressionCodec.valueOf(codec.name());
    }

    /// Work starts in the order of submission, so it may wait for any that was submitted before it.
    CompletableFuture<Page> submit(Function<PageBuilder, Page> work) {
        var task = new Task(work, new CompletableFuture<>());
        tasks.add(task);
        return task.page;
    }

    /// Returns once no page is left to start.
    void workOff() {
        while (runNext()) {
            // The others take their share meanwhile.
        }
    }

    /// Waits for a page, and helps rather than idle: there may be no worker left.
    Page await(CompletableFuture<Page> page) {
        while (!page.isDone() && runNext()) {
            // The page may be the next.
        }
        return Futures.await(page);
    }

    private boolean runNext() {
        Task task = tasks.poll();
        if (task == null) {
            return false;
        }
        PageBuilder builder = idleBuilders.pollLast();
        if (builder == null) {
            builder = new PageBuilder(codec, pool, meter);
        }
        try (var _ = meter.busy(Stage.FORMAT)) {
            task.page.complete(task.work.apply(builder));
        } catch (RuntimeException | Error e) {
            task.page.completeExceptionally(e);
        }
        idleBuilders.addLast(builder);
        return true;
    }

    @Override
    public void close() {
        idleBuilders.forEach(PageBuilder::close);
        footers.close();
    }
}
