package dev.millrace.core.table;

import dev.millrace.core.error.MillraceException;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.file.FileReadPlan;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Finds out whether files hold the columns that their directories name too, by looking into the first.
final class StoredColumns {
    private StoredColumns() {}

    /// Returns the columns that the files hold.
    static Schema of(FileReadPlan files, Set<String> inPaths, JobContext context) {
        Schema all = files.schema();
        List<Field> others = all.fields().stream()
                .filter(field -> !inPaths.contains(field.name()))
                .toList();
        if (others.size() == all.size()) {
            return all;
        }
        Optional<List<String>> stored = files.storedColumns(context);
        if (stored.isPresent() && !stored.get().isEmpty()) {
            List<Field> held = all.fields().stream()
                    .filter(field -> others.contains(field) || stored.get().contains(field.name()))
                    .toList();
            // A schema cannot be empty. This column is never read, as the table does not list it among its own.
            return new Schema(
                    held.isEmpty() ? List.of(new Field(stored.get().getFirst(), DataType.STRING, true)) : held);
        }
        if (others.isEmpty()) {
            return all;
        }
        ObjectInfo first = files.objects().getFirst();
        InputFormat.Head head = WholeObject.head(
                files.source().store(), first, files.source().decoding().codecs(first), context);
        var fewer = new Schema(others);
        return !fits(files.format(), fewer, head, context) && fits(files.format(), all, head, context) ? all : fewer;
    }

    private static boolean fits(InputFormat format, Schema schema, InputFormat.Head head, JobContext context) {
        try {
            ChunkParser parser = format.open(schema, List.of(), context).get();
            parser.claim(head.object(), head);
            parser.parse();
            return true;
        } catch (MillraceException _) {
            return false; // If neither fits, the scan reports why.
        }
    }
}
