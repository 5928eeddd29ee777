package dev.millrace.clickhouse.load;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.remote.Part;
import dev.millrace.core.remote.PartSender;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.state.Saved;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Gathers Native blocks into inserts, and deals those to lanes that run side by side.
final class InsertWriter implements WritePlan.TaskWriter {
    /// The staging tables of one task.
    record Tables(List<Lane.Filled> tables) implements Staged {}

    /// Up to here a server makes one block of an insert, which is atomic within a partition.
    private static final int MAX_ROWS = 1 << 20;

    private static final long MAX_BYTES = 64L << 20;
    private static final int MIN_INSERTS_IN_MEMORY = 4;
    private static final int MIN_LANES = 2;
    private static final int MAX_LANES = 8;

    private final Meter meter;
    private final PartSender sender;
    private final long insertBytes;
    private final List<Lane> lanes = new ArrayList<>();

    /// For each lane, its latest insert.
    private final List<CompletableFuture<Lane>> latest = new ArrayList<>();

    /// The tables that take no more rows, in the order of those.
    private CompletableFuture<List<Lane.Filled>> sealed;

    private Part blocks;
    private long rows;
    private int turn;

    InsertWriter(Site site, Design design, List<Lane.Filled> earlier, JobContext context) {
        this.sealed = CompletableFuture.completedFuture(earlier);
        this.meter = context.meter();
        this.sender = new PartSender(context);
        this.insertBytes = Math.min(MAX_BYTES, context.resources().uploadBytes() / MIN_INSERTS_IN_MEMORY);
        this.blocks = sender.newPart();
        Client client = context.get(site.endpoint()).until(sender.stop());
        int count = design.ordered() ? 1 : Math.clamp(context.resources().threads(), MIN_LANES, MAX_LANES);
        for (int i = 0; i < count; i++) {
            lanes.add(new Lane(site, design, client));
            latest.add(CompletableFuture.completedFuture(lanes.getLast()));
        }
        lanes.getFirst().open(); // A user who may not make tables learns it before anything is read.
    }

    @Override
    public void write(ByteOutput encoded, int batchRows) {
        sender.stop().throwIfCancelled();
        blocks.write(encoded.array(), 0, encoded.size());
        rows += batchRows;
        if (rows >= MAX_ROWS || blocks.size() >= insertBytes) {
            send();
        }
    }

    private void send() {
        Part full = blocks;
        long fullRows = rows;
        blocks = sender.newPart();
        rows = 0;
        latest.set(turn, sender.send(full, latest.get(turn), lane -> {
            lane.insert(full, fullRows);
            meter.add(Meter.Count.BYTES_WRITTEN, full.size());
            return lane;
        }));
        turn = (turn + 1) % lanes.size();
    }

    @Override
    public CompletableFuture<Staged> finish() {
        return seal().thenApply(Tables::new);
    }

    /// Sends what is left, and has each lane go on in a new table: an insert cannot be taken back.
    private CompletableFuture<List<Lane.Filled>> seal() {
        if (rows > 0) {
            send();
        }
        for (int i = 0; i < lanes.size(); i++) {
            Lane lane = lanes.get(i);
            CompletableFuture<List<Lane.Filled>> filled = latest.get(i).thenApply(Lane::seal);
            latest.set(i, filled.thenApply(_ -> lane));
            sealed = sealed.thenCombine(
                    filled,
                    (before, added) ->
                            Stream.concat(before.stream(), added.stream()).toList());
        }
        return sealed;
    }

    @Override
    public Cost checkpointCost() {
        return rows == 0 ? Cost.LOW : Cost.HIGH;
    }

    @Override
    public Supplier<Saved> checkpoint() {
        CompletableFuture<List<Lane.Filled>> tables = seal();
        return () -> Saved.of(new Tables(Futures.await(tables)));
    }

    /// The tables go when the load is released.
    @Override
    public void abort() {
        suspend();
    }

    @Override
    public void suspend() {
        sender.halt();
        blocks.release();
    }
}
