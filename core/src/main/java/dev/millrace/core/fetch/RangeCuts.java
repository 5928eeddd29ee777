package dev.millrace.core.fetch;

import dev.millrace.core.fetch.RangeReads.Extent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// Divides extents that are read side by side into downloads: long ones are cut, and short neighbours joined.
final class RangeCuts {
    private static final long MIN_CUT_BYTES = 64 << 10;
    private static final long MAX_CUT_BYTES = 8 << 20;

    /// A gap of up to this size costs less to fetch than another request does.
    private static final long MAX_GAP_BYTES = 32 << 10;

    /// How many cuts of each long extent should fit in memory together.
    private static final int CUTS_HELD = 3;

    /// One download.
    ///
    /// @param wanted the bytes that belong to extents, and not to gaps
    /// @param due the share of its extent that is read before it
    record Cut(long offset, long length, long wanted, double due) {
        long end() {
            return offset + length;
        }
    }

    private RangeCuts() {}

    /// Returns the downloads in the order in which they come due.
    static List<Cut> of(List<Extent> extents, long memoryBytes) {
        long cutBytes = Math.clamp(memoryBytes / CUTS_HELD / Math.max(1, extents.size()), MIN_CUT_BYTES, MAX_CUT_BYTES);
        List<Cut> cuts = new ArrayList<>();
        for (Extent extent : extents) {
            if (!cuts.isEmpty() && canJoin(cuts.getLast(), extent, cutBytes)) {
                Cut last = cuts.removeLast();
                cuts.add(new Cut(last.offset, extent.end() - last.offset, last.wanted + extent.length(), 0));
                continue;
            }
            for (long done = 0; done < extent.length(); done += cutBytes) {
                long length = Math.min(cutBytes, extent.length() - done);
                cuts.add(new Cut(extent.offset() + done, length, length, (double) done / extent.length()));
            }
        }
        cuts.sort(Comparator.comparingDouble(Cut::due));
        return cuts;
    }

    private static boolean canJoin(Cut cut, Extent next, long cutBytes) {
        return cut.due == 0 && next.offset() - cut.end() <= MAX_GAP_BYTES && next.end() - cut.offset <= cutBytes;
    }
}
