package dev.millrace.formats.clickhouse;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.runtime.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/// Cuts the chunks of a pass into runs of whole blocks or rows. Nothing marks their ends but the lengths of their
/// strings, so this one step is serial.
final class Framer {
    /// Whole units of one file.
    ///
    /// @param start where the first lies in `bytes`
    /// @param columns empty while they are not known, and then there are no rows
    record Run(ByteOutput bytes, int start, int rows, List<WireColumn> columns) {}

    /// Every worker may hold one run, and a value of one byte takes eight or more in a batch.
    private static final long MAX_BYTES =
            Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 8);

    private final Grammar grammar;
    private ByteOutput pending = new ByteOutput();
    private List<WireColumn> columns = List.of();

    /// Looking again only after some growth keeps the work linear for a block of many chunks.
    private long worthLookingAt;

    Framer(Grammar grammar) {
        this.grammar = grammar;
    }

    /// Returns the columns of a file.
    static List<WireColumn> columns(Grammar grammar, InputStream file) throws IOException {
        var start = new ByteOutput();
        while (true) {
            byte[] more = file.readNBytes(Math.max(Resources.DEFAULT_SLICE_BYTES, start.size() / 2));
            start.write(more);
            try {
                return grammar.header(new Unpacking(start));
            } catch (Unpacking.Incomplete _) {
                if (more.length == 0) {
                    return List.of();
                }
                requireRoom(start.size());
            }
        }
    }

    /// @param spare a buffer that the caller gives up, in exchange for that of the run
    Run next(Chunk chunk, ByteOutput spare) {
        int length = chunk.length();
        chunk.moveTo(pending.reserve(length), pending.size());
        pending.setSize(pending.size() + length);
        spare.clear();
        if (pending.size() < worthLookingAt && !chunk.isLast()) {
            return new Run(spare, 0, 0, List.of());
        }
        var in = new Unpacking(pending);
        int start = 0;
        int end = 0;
        int rows = 0;
        try {
            if (columns.isEmpty() && in.hasMore()) {
                columns = grammar.header(in);
                start = in.position();
                end = start;
            }
            for (var none = new Loading[columns.size()]; in.hasMore(); end = in.position()) {
                rows += grammar.unit(in, columns, none, 0);
            }
        } catch (Unpacking.Incomplete _) {
            if (chunk.isLast()) {
                throw new JobException("it ends in the middle of a block or row; is it cut off?");
            }
            requireRoom(pending.size() - end);
        }
        requireRoom((long) rows * columns.size() * Integer.BYTES);
        var run = new Run(pending, start, rows, columns);
        spare.write(pending.array(), end, pending.size() - end);
        pending.setSize(end);
        pending = spare;
        worthLookingAt = Math.min(MAX_BYTES, pending.size() * 3L / 2);
        columns = chunk.isLast() ? List.of() : columns;
        return run;
    }

    private static void requireRoom(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new JobException("a block or row needs over " + (MAX_BYTES >> 20)
                    + " MiB; unless it is damaged, write it with a smaller max_block_size");
        }
    }
}
