package dev.millrace.core.file;

import dev.millrace.core.format.ContainerFormat.Container;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.state.Saved;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Bounds the rows that the open [Container]s of one writer hold together, by having the fullest release theirs.
public final class HeldRows {
    /// Each round frees one in so many bytes, since it has to sort all the files.
    private static final int FREED_SHARE = 64;

    private final long limit;
    private final Set<Container> open = new LinkedHashSet<>();
    private final List<Container> released = new ArrayList<>();
    private long held;

    public HeldRows(Resources resources) {
        this.limit = resources.containerBytes();
    }

    void add(Container container, byte[] data, int offset, int length) {
        open.add(container);
        held -= container.heldBytes();
        container.add(data, offset, length);
        held += container.heldBytes();
        if (held > limit) {
            releaseFullest();
        }
    }

    boolean hasRoom(Container container, int length, long maxBytes) {
        held -= container.heldBytes();
        boolean room = container.hasRoom(length, maxBytes);
        held += container.heldBytes();
        return room;
    }

    Saved checkpoint(Container container) {
        held -= container.heldBytes();
        container.release();
        container.flush();
        return container.checkpoint();
    }

    void finish(Container container) {
        held -= container.heldBytes();
        open.remove(container);
        released.remove(container);
        container.finish();
    }

    private void releaseFullest() {
        // Those of the round before have had time to encode their rows, but may never get another batch.
        released.forEach(Container::flush);
        released.clear();
        List<Container> bySize = new ArrayList<>(open);
        bySize.sort(Comparator.comparingLong(Container::heldBytes));
        while (held > limit - limit / FREED_SHARE) {
            Container fullest = bySize.removeLast();
            held -= fullest.heldBytes();
            fullest.release();
            released.add(fullest);
        }
    }
}
