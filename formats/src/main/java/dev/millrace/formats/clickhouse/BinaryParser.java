package dev.millrace.formats.clickhouse;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.MillraceException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// One worker's parser of Native or RowBinary. It matches a file's columns to the schema's by name.
final class BinaryParser implements ChunkParser {
    /// What the parsers of a pass share.
    ///
    /// @param skipUnknown whether a file may have columns that the schema lacks
    record Pass(Grammar grammar, Framer framer, Schema schema, Set<Integer> needed, boolean skipUnknown, Meter meter) {}

    private final Pass pass;
    private final Column[] filled;
    private String object = "";
    private Framer.Run run = new Framer.Run(new ByteOutput(), 0, 0, List.of());

    // For each column of the file that was read last:
    private List<WireColumn> matched = List.of();
    private @Nullable Loading[] loadings = new Loading[0];
    private int[] fields = new int[0];

    BinaryParser(Pass pass) {
        this.pass = pass;
        this.filled = pass.schema.fields().stream()
                .map(field -> Column.of(field.type()))
                .toArray(Column[]::new);
    }

    @Override
    public void claim(String name, Chunk chunk) {
        object = name;
        try (var _ = pass.meter.busy(Stage.INDEX)) {
            run = pass.framer.next(chunk, run.bytes());
        } catch (JobException e) {
            throw failure(name, e);
        }
    }

    @Override
    public Batch parse() {
        try (var _ = pass.meter.busy(Stage.CONVERT)) {
            if (!run.columns().isEmpty() && !run.columns().equals(matched)) {
                match(run.columns());
            }
            if (run.rows() > 0) {
                fill(run.rows());
            }
            return new Batch(pass.schema, filled, run.rows());
        } catch (MillraceException e) {
            throw failure(object, e);
        }
    }

    static JobException failure(String object, MillraceException cause) {
        return new JobException("cannot read " + object + ": " + cause.getMessage(), cause);
    }

    private void match(List<WireColumn> columns) {
        Map<String, Integer> unmatched = new LinkedHashMap<>();
        pass.schema.fields().forEach(field -> unmatched.put(field.name(), unmatched.size()));
        loadings = new Loading[columns.size()];
        fields = new int[columns.size()];
        for (int i = 0; i < columns.size(); i++) {
            WireColumn column = columns.get(i);
            Integer field = unmatched.remove(column.name());
            if (field == null && (!pass.skipUnknown || pass.schema.names().contains(column.name()))) {
                throw new JobException(
                        "its column " + Messages.quote(column.name()) + " is not in the schema, or comes twice");
            }
            if (field != null && pass.needed.contains(field)) {
                fields[i] = field;
                loadings[i] = new Loading(column.readableType(), pass.schema.field(field));
            }
        }
        if (!unmatched.isEmpty()) {
            throw new JobException("it has no column "
                    + Messages.quote(unmatched.keySet().iterator().next()));
        }
        matched = columns;
    }

    private void fill(int rows) {
        var in = new Unpacking(run.bytes());
        in.moveTo(run.start());
        for (Loading loading : loadings) {
            if (loading != null) {
                loading.reset(rows, in.data());
            }
        }
        for (int row = 0; row < rows; ) {
            row += pass.grammar.unit(in, matched, loadings, row);
        }
        for (int i = 0; i < loadings.length; i++) {
            Loading loading = loadings[i];
            if (loading != null) {
                filled[fields[i]] = loading.finish(rows);
            }
        }
    }
}
