package dev.millrace.formats.parquet.read;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.ValueRange;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.cast.Cast;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.RowGroup;

/// The columns that a pass needs, and the rules by which each file has to supply them.
final class WantedColumns {
    private final List<Field> fields;
    private final List<ValueRange> ranges;
    private final Map<String, DataType> first = new LinkedHashMap<>();

    /// @param first the columns of the first file, with which all others must agree; none if columns are declared
    WantedColumns(List<Field> fields, List<Field> first, List<ValueRange> ranges) {
        this.ranges = ranges;
        this.fields = fields;
        first.forEach(field -> this.first.put(field.name(), field.type()));
    }

    /// Finds each of the fields in a file, by its name.
    List<BoundField> bind(Footer footer) {
        Map<String, StoredColumn> stored = new LinkedHashMap<>();
        for (StoredColumn column : footer.columns()) {
            if (!first.isEmpty() && !first.containsKey(column.name())) {
                throw new JobException(footer.file() + " has the column " + Messages.quote(column.name())
                        + ", which the first file lacks; declare the columns to read");
            }
            stored.put(column.name(), column);
        }
        List<BoundField> bound = new ArrayList<>();
        for (Field field : fields) {
            StoredColumn column = stored.get(field.name());
            if (column == null) {
                throw new JobException(footer.file() + " has no column " + Messages.quote(field.name())
                        + Messages.printable(Messages.suggest(field.name(), stored.keySet())));
            }
            try {
                bound.add(bind(footer.file(), field, column));
            } catch (Flaw | UsageException e) {
                throw new JobException(BoundColumn.place(footer.file(), field) + ": " + e.getMessage());
            }
        }
        return bound;
    }

    private BoundField bind(String file, Field field, StoredColumn column) {
        if (column.meaning() instanceof Meaning.Refused(String feature)) {
            throw new Flaw(feature + " is not supported; select or declare only the other columns");
        }
        DataType type = column.field().type();
        DataType expected = first.getOrDefault(field.name(), type);
        if (!areAlike(type, expected)) {
            throw new Flaw("it is " + type + " here, but " + expected + " in the first file; declare its type");
        }
        if (column.meaning() instanceof Meaning.Nested(Shape shape, List<Leaf> leaves)) {
            var _ = Cast.from(type).to(field.type());
            List<BoundColumn> bound = new ArrayList<>();
            for (Leaf leaf : leaves) {
                var part =
                        new Field(String.join(".", leaf.path()), leaf.values().type(), true);
                bound.add(BoundColumn.of(file, part, leaf, column.chunk() + bound.size()));
            }
            return new BoundField(field, bound, shape);
        }
        var leaf = new Leaf(List.of(field.name()), column.optional() ? 1 : 0, 0, (Meaning.Typed) column.meaning());
        BoundColumn bound = BoundColumn.of(file, field, leaf, column.chunk());
        var _ = bound.newCast();
        return new BoundField(field, List.of(bound), null);
    }

    /// Whether the statistics of a row group show that none of its rows matters.
    boolean ruleOut(RowGroup group, List<BoundField> columns) {
        for (ValueRange range : ranges) {
            for (BoundField column : columns) {
                if (column.shape() == null
                        && column.field().name().equals(range.column())
                        && Extremes.ruleOut(range, column.leaves().getFirst(), group)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Whether a cast between the types keeps what a value means, so that nobody has to ask for it.
    private static boolean areAlike(DataType one, DataType other) {
        return one.getClass() == other.getClass()
                || (isNumber(one) && isNumber(other))
                || (isString(one) && isString(other));
    }

    private static boolean isNumber(DataType type) {
        return DataType.isBare(type) && !(type instanceof DataType.Bool);
    }

    private static boolean isString(DataType type) {
        return type instanceof DataType.Text || type instanceof DataType.Binary;
    }
}
