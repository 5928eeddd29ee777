package dev.millrace.formats.parquet.read;

import dev.millrace.core.fetch.RangeReads;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/// The row groups of all the objects, in order. Footers are read ahead on threads of their own, and the needed chunks
/// are requested as far ahead as the store has room for. Used within claims only.
final class RowGroupQueue implements AutoCloseable {
    private static final int REMOTE_FOOTERS_AHEAD = 32;
    private static final int LOCAL_FOOTERS_AHEAD = 2;
    private static final int MAX_GROUPS_AHEAD = 256;

    /// A row group that has rows.
    ///
    /// @param input the index of its file among the plan's inputs
    /// @param firstRow how many rows of its file come before it
    /// @param chunks one for each leaf of the fields
    /// @param extents those of the chunks, in the file's order
    record Group(
            int input,
            ObjectInfo object,
            long firstRow,
            long rows,
            List<BoundField> fields,
            List<StoredChunk> chunks,
            List<RangeReads.Extent> extents) {}

    /// A row group whose bytes are on their way.
    record Requested(Group group, RangeReads.Bytes bytes) {}

    private final List<ObjectInfo> objects;
    private final int firstInput;
    private final WantedColumns wanted;
    private final @Nullable Footer atHand;
    private final Store store;
    private final RangeReads ranges;
    private final int footersAhead;
    private final ExecutorService threads;

    private final Deque<Future<List<Group>>> footers = new ArrayDeque<>();
    private final Deque<Group> known = new ArrayDeque<>();
    private final Deque<Requested> requested = new ArrayDeque<>();
    private int nextObject;

    /// @param atHand a footer that has been read already
    RowGroupQueue(InputObjects input, int firstInput, WantedColumns wanted, @Nullable Footer atHand) {
        this.atHand = atHand;
        this.objects = input.objects();
        this.firstInput = firstInput;
        this.wanted = wanted;
        this.store = input.context().get(input.store());
        this.ranges = RangeReads.open(input.store(), input.context());
        int downloads = input.context().resources().limits().downloads();
        int remoteAhead = downloads > 0 ? Math.min(downloads, REMOTE_FOOTERS_AHEAD) : REMOTE_FOOTERS_AHEAD;
        this.footersAhead = input.store().isRemote() ? remoteAhead : LOCAL_FOOTERS_AHEAD;
        this.threads = Executors.newCachedThreadPool(ranges.supplier().threads());
        startFooters();
    }

    Stage supplier() {
        return ranges.supplier();
    }

    /// Returns null after the last. A file that cannot be read fails here only when its turn comes.
    @Nullable
    Requested next() {
        while (requested.isEmpty() && !(known.isEmpty() && footers.isEmpty())) {
            advance();
        }
        return requested.poll();
    }

    /// Requests what it can without waiting.
    void lookAhead() {
        while (ranges.hasRoom() && requested.size() < MAX_GROUPS_AHEAD && (!known.isEmpty() || isFooterReady())) {
            advance();
        }
    }

    private boolean isFooterReady() {
        return !footers.isEmpty() && footers.element().state() == Future.State.SUCCESS;
    }

    private void advance() {
        if (known.isEmpty()) {
            known.addAll(Futures.await(footers.remove()));
            startFooters();
        } else {
            Group group = known.remove();
            requested.add(new Requested(group, ranges.request(group.object, group.extents)));
        }
    }

    private void startFooters() {
        while (footers.size() < footersAhead && nextObject < objects.size()) {
            int index = nextObject++;
            if (objects.get(index).size() != 0) {
                footers.add(threads.submit(() -> groupsOf(firstInput + index, objects.get(index))));
            }
        }
    }

    private List<Group> groupsOf(int input, ObjectInfo object) {
        Footer footer = atHand != null && atHand.object().equals(object) ? atHand : Footer.read(store, object);
        List<BoundField> columns = wanted.bind(footer);
        List<Group> groups = new ArrayList<>();
        long firstRow = 0;
        for (int index = 0; index < footer.rowGroups().size(); index++) {
            long rows = footer.rowGroups().get(index).getNum_rows();
            if (rows > 0) {
                List<StoredChunk> chunks = new ArrayList<>();
                for (BoundField column : columns) {
                    for (BoundColumn leaf : column.leaves()) {
                        chunks.add(StoredChunk.of(footer, index, leaf));
                    }
                }
                if (!wanted.ruleOut(footer.rowGroups().get(index), columns)) {
                    groups.add(new Group(input, object, firstRow, rows, columns, chunks, extentsOf(chunks)));
                }
            }
            firstRow += rows;
        }
        return groups;
    }

    private static List<RangeReads.Extent> extentsOf(List<StoredChunk> chunks) {
        List<StoredChunk> sorted = new ArrayList<>(chunks);
        sorted.sort(Comparator.comparingLong(chunk -> chunk.extent().offset()));
        List<RangeReads.Extent> extents = new ArrayList<>();
        for (StoredChunk chunk : sorted) {
            if (!extents.isEmpty()
                    && chunk.extent().offset() < extents.getLast().end()) {
                throw Flaw.damage("the pages overlap those of another column").at(chunk.place());
            }
            extents.add(chunk.extent());
        }
        return extents;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        ranges.close();
    }
}
