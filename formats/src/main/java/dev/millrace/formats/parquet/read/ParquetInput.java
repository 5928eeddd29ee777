package dev.millrace.formats.parquet.read;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.RangedFormat;
import dev.millrace.core.file.ValueRange;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.job.Feed;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Parquet as an input format. The columns are those that are declared, or else those of the first file.
public final class ParquetInput implements RangedFormat {
    private final @Nullable Schema declared;
    private final boolean allText;

    /// The columns of the first file; none until this is settled, or if there is no such file.
    private final List<Field> stored;

    private final List<ValueRange> ranges;

    /// Spares the process that has made the plan a second reading of it.
    private final transient @Nullable Footer first;

    private ParquetInput(
            @Nullable Schema declared,
            boolean allText,
            List<Field> stored,
            List<ValueRange> ranges,
            @Nullable Footer first) {
        this.declared = declared;
        this.allText = allText;
        this.stored = stored;
        this.ranges = ranges;
        this.first = first;
    }

    /// @param declared the columns to find by name and convert exactly; null takes those of the first file
    public static ParquetInput of(@Nullable Schema declared) {
        return new ParquetInput(declared, false, List.of(), List.of(), null);
    }

    /// Spells every column of the first file as a nullable string.
    static ParquetInput asText() {
        return new ParquetInput(null, true, List.of(), List.of(), null);
    }

    @Override
    public ParquetInput settle(InputObjects objects) {
        objects.refuseEmpty("Parquet");
        Store store = objects.context().get(objects.store());
        List<ObjectInfo> filled =
                objects.objects().stream().filter(object -> object.size() != 0).toList();
        for (ObjectInfo object : filled) {
            if (object.isPipe() || !objects.codecs(object).isEmpty()) {
                throw new UsageException(store.describe(object.key()) + ": Parquet is read by ranges, which "
                        + (object.isPipe()
                                ? "a stream does not have; save it to a file first"
                                : "a compressed or transcoded file does not have; name the plain Parquet file"));
            }
        }
        if (filled.isEmpty()) {
            return this;
        }
        Footer footer = Footer.read(store, filled.getFirst());
        List<Field> fields = footer.columns().stream().map(StoredColumn::field).toList();
        return new ParquetInput(declared, allText, fields, ranges, footer);
    }

    @Override
    public ParquetInput within(List<ValueRange> wanted) {
        return new ParquetInput(declared, allText, stored, List.copyOf(wanted), first);
    }

    @Override
    public Schema schema(Supplier<Head> head) {
        if (declared != null) {
            return declared;
        }
        if (stored.isEmpty()) {
            throw new JobException("the input is empty, so it names no columns; declare them");
        }
        return new Schema(stored.stream()
                .map(field -> allText ? new Field(field.name(), DataType.STRING, true) : field)
                .toList());
    }

    @Override
    public Optional<List<String>> storedColumns(InputObjects objects) {
        return Optional.of(stored.stream().map(Field::name).toList());
    }

    @Override
    public Feed open(Schema schema, List<Integer> needed, InputObjects objects, int firstInput) {
        List<Field> fields = needed.stream().map(schema::field).toList();
        var wanted = new WantedColumns(fields, declared == null ? stored : List.of(), ranges);
        return new ParquetFeed(
                schema, needed, new RowGroupQueue(objects, firstInput, wanted, first), objects.context());
    }
}
