package dev.millrace.core.table;

import dev.millrace.core.batch.Column;
import dev.millrace.core.file.FileReadPlan;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.ValueRange;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.MappedFeed;
import dev.millrace.core.job.Position;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A file source with virtual columns. Its schema is the files' own columns, then those of hive directories, then
/// `_path`, `_file`, `_size`, `_time`, `_etag` and `_row_number`; of two with one name, the earlier stays. A column
/// costs nothing unless it is projected. Objects of no bytes are left out.
///
/// @param perObject the columns that follow the files' own
/// @param tableColumns the indexes of the columns that were declared or found in the files, in their order there
/// @param pathColumns the indexes of the columns that only hive directories name
public record FileTable(
        FileReadPlan files,
        List<ObjectColumn> perObject,
        Schema schema,
        List<Integer> tableColumns,
        List<Integer> pathColumns)
        implements ReadPlan {
    private static final Field ROW_NUMBER = new Field("_row_number", DataType.INT64, true);

    /// A declared column that hive directories name is taken from them, unless the first file holds it.
    ///
    /// @param hive whether `key=value` directories are columns
    public static FileTable plan(FileSource source, boolean hive, JobContext context) {
        return of(
                source.plan(context),
                key -> hive ? context.get(source.store()).path(key) : "",
                HiveColumns.Typing.CLICKHOUSE,
                context);
    }

    /// @param hivePath gives the part of a key whose directories may be columns
    static FileTable of(
            FileReadPlan all, UnaryOperator<String> hivePath, HiveColumns.Typing typing, JobContext context) {
        FileReadPlan files =
                all.keep(indexes(all.objects().size(), i -> all.objects().get(i).size() != 0));
        List<String> keys = files.objects().stream().map(ObjectInfo::key).toList();
        List<String> paths =
                keys.stream().map(context.get(all.source().store())::path).toList();
        var directories = new HiveColumns(keys.stream().map(hivePath).toList(), typing);
        Schema own = StoredColumns.of(files, directories.names(), context);

        List<ObjectColumn> fromPaths = directories.columns(files.schema());
        Map<String, Field> fields = new LinkedHashMap<>();
        own.fields().forEach(field -> fields.put(field.name(), field));
        List<ObjectColumn> perObject = new ArrayList<>();
        for (ObjectColumn column : Stream.concat(
                        fromPaths.stream(), ObjectColumn.builtIn(files.objects(), paths).stream())
                .toList()) {
            if (fields.putIfAbsent(column.field().name(), column.field()) == null) {
                perObject.add(column);
            }
        }
        fields.putIfAbsent(ROW_NUMBER.name(), ROW_NUMBER);

        List<String> names = List.copyOf(fields.keySet());
        List<String> declared = files.schema().names();
        return new FileTable(
                files.holding(own),
                List.copyOf(perObject),
                new Schema(List.copyOf(fields.values())),
                declared.stream().map(names::indexOf).toList(),
                directories.names().stream()
                        .filter(name -> !declared.contains(name))
                        .map(names::indexOf)
                        .toList());
    }

    private static List<Integer> indexes(int size, java.util.function.IntPredicate test) {
        return IntStream.range(0, size).filter(test).boxed().toList();
    }

    /// The indexes of all the columns, with the given ones first.
    public List<Integer> startingWith(List<Integer> first) {
        return Stream.concat(first.stream(), indexes(schema.size(), _ -> true).stream())
                .distinct()
                .toList();
    }

    /// Whether all the rows of an object have the same value in this column.
    public boolean isPerObject(int column) {
        return column >= files.schema().size() && column < files.schema().size() + perObject.size();
    }

    /// One row for each object: its index as an Int64, then the per-object columns under their own names. It reads
    /// no object.
    public ReadPlan objects() {
        return new ObjectRows(perObject, inputs());
    }

    /// The same table with only the objects that have these indexes in [#objects]. They keep their order.
    public FileTable keep(Collection<Integer> indexes) {
        List<Integer> kept = List.copyOf(new TreeSet<>(indexes));
        return new FileTable(
                files.keep(kept),
                perObject.stream().map(column -> column.keep(kept)).toList(),
                schema,
                tableColumns,
                pathColumns);
    }

    /// The same table, which may leave out rows outside the ranges, unless rows are to be numbered.
    public FileTable within(List<ValueRange> ranges) {
        return new FileTable(files.within(ranges), perObject, schema, tableColumns, pathColumns);
    }

    @Override
    public List<Input> inputs() {
        return files.inputs();
    }

    @Override
    public Feed open(int firstInput, int endInput, JobContext context) {
        return open(indexes(schema.size(), _ -> true), firstInput, endInput, context);
    }

    @Override
    public Feed open(List<Integer> needed, int firstInput, int endInput, JobContext context) {
        return open(needed, Position.startOf(firstInput), endInput, context);
    }

    @Override
    public Feed open(List<Integer> needed, Position from, int endInput, JobContext context) {
        int ownCount = files.schema().size();
        Map<Integer, Column> values = new HashMap<>();
        needed.stream()
                .filter(this::isPerObject)
                .forEach(column ->
                        values.put(column, perObject.get(column - ownCount).values(inputs())));
        boolean numbered = needed.contains(ownCount + perObject.size());
        FileReadPlan read = numbered ? files.within(List.of()) : files;
        Feed rows =
                read.open(needed.stream().filter(column -> column < ownCount).toList(), from, endInput, context);
        return new MappedFeed(rows, new VirtualColumns(schema, values, numbered), !numbered);
    }
}
