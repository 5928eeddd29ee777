package dev.millrace.formats.parquet.read;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.json.write.JsonValues;
import dev.millrace.formats.print.Respelling;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The entries of one leaf in a worker's slice, which are taken one by one.
final class LeafEntries {
    private static final String MISFIT = "the parts of a nested column do not fit together";

    private final Respelling.Speller speller;
    private Column values = new LongColumn();
    private int[] repetitions = new int[0];
    private int[] definitions = new int[0];
    private int[] scratch = new int[0];
    private int count;
    private int next;

    LeafEntries(DataType type) {
        this.speller = JsonValues.of(type);
    }

    void load(ColumnReader reader, Decompressors codecs, Meter meter) {
        count = reader.parts().stream().mapToInt(ChunkPages.Part::rows).sum();
        if (scratch.length <= count) {
            scratch = new int[count + count / 8 + 1];
            repetitions = new int[scratch.length];
            definitions = new int[scratch.length];
        }
        values = reader.read(0, count, scratch, codecs, meter);
        int at = 0;
        for (ChunkPages.Part part : reader.parts()) {
            copy(part.page().repetitions(), part, repetitions, at);
            copy(part.page().definitions(), part, definitions, at);
            at += part.rows();
        }
        next = 0;
    }

    private void copy(@Nullable Runs levels, ChunkPages.Part part, int[] out, int at) {
        if (levels == null) {
            Arrays.fill(out, at, at + part.rows(), 0);
        } else {
            levels.read(part.from(), part.rows(), scratch);
            System.arraycopy(scratch, 0, out, at, part.rows());
        }
    }

    /// That of the next entry, which there must be.
    ///
    /// @param least what the enclosing values have shown it to be at least
    int definition(int least) {
        Flaw.require(next < count && definitions[next] >= least, MISFIT);
        return definitions[next];
    }

    /// Whether there is a next entry, with this level.
    boolean repeats(int repetition) {
        return next < count && repetitions[next] == repetition;
    }

    /// Passes over an entry, which must have these levels.
    void skip(int repetition, int definition) {
        Flaw.require(repeats(repetition) && definitions[next] == definition, MISFIT);
        next++;
    }

    /// Appends the value of an entry, which must have these levels.
    void spell(int repetition, int definition, ByteOutput out) {
        skip(repetition, definition);
        speller.spell(values, next - 1, out);
    }

    void requireEnd() {
        Flaw.require(next == count, MISFIT);
    }
}
