package dev.millrace.sql.table;

import dev.millrace.core.error.Messages;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.Codec;
import dev.millrace.core.job.Sink;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.split.Partitioning;
import dev.millrace.core.split.SplitSink;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.KeyFamily;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectSelector;
import dev.millrace.core.store.Store;
import dev.millrace.core.table.FileTable;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.format.SqlFormats;
import dev.millrace.sql.query.Relation;
import dev.millrace.sql.settings.Option;
import dev.millrace.sql.settings.Settings;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Statement;
import dev.millrace.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Files of one format: the engines `S3`, `File` and `URL`, and their table functions.
///
/// @param partitionBy empty if the rows are not partitioned
/// @param partitionsInFiles whether the files of hive directories hold the partition's columns too
/// @param at where the table is named
public record ExternalTable(
        Address address,
        String format,
        String compression,
        List<Statement.ColumnDefinition> columns,
        List<Expr> partitionBy,
        boolean partitionsInFiles,
        Settings settings,
        Position at)
        implements Table {

    public ExternalTable {
        boolean hasPlaceholder = address.location().key().contains(Partitioning.PLACEHOLDER);
        if (hasPlaceholder && partitionBy.isEmpty()) {
            throw at.error("a name with " + Partitioning.PLACEHOLDER
                    + " is for writing with PARTITION BY; to read the files, put * in its place");
        }
        if (!hasPlaceholder
                && partitionBy.stream().anyMatch(key -> Keys.column(key).isEmpty())) {
            throw at.error("hive directories are named by plain columns; to partition by an expression, put "
                    + Partitioning.PLACEHOLDER + " in the name");
        }
    }

    private String key() {
        return address.location().key();
    }

    private boolean isHive() {
        return !partitionBy.isEmpty() && !key().contains(Partitioning.PLACEHOLDER);
    }

    /// The format's name, also where it is left to the key.
    public String writtenFormat() {
        return SqlFormats.canonical(
                format.equals(SqlFormats.AUTO)
                        ? SqlFormats.formatOfKey(key())
                                .orElseThrow(
                                        () -> at.error("the name does not tell the format; give it as an argument"))
                        : format);
    }

    @Override
    public Contents read(JobContext context) {
        for (Statement.ColumnDefinition column : columns) {
            if (column.type().isComposite() || column.fallback() != null) {
                throw at.error("the column " + Messages.quote(column.name()) + " cannot be read from a file, as it "
                        + (column.fallback() == null
                                ? "is an array or a tuple; declare it as String"
                                : "has a DEFAULT; declare it as Nullable, and use ifNull"));
            }
        }
        Schema declared = columns.isEmpty()
                ? null
                : new Schema(columns.stream()
                        .map(column -> column.type().field(column.name()))
                        .toList());
        var source = new FileSource(
                address.location().store(),
                selector(),
                SqlFormats.decoding(format, compression, key(), declared, settings.formats()),
                settings.formats().tolerance());
        FileTable files = FileTable.plan(source, isHive() || settings.isOn(Option.USE_HIVE_PARTITIONING), context);

        List<Integer> visible = Stream.concat(
                        files.tableColumns().stream(), declared == null ? files.pathColumns().stream() : Stream.empty())
                .toList();
        List<Integer> order = files.startingWith(visible);
        List<Relation.Column> all = new ArrayList<>();
        for (int index : order) {
            Field field = files.schema().field(index);
            SqlType type = all.size() < columns.size() ? columns.get(all.size()).type() : Contents.typeOf(field);
            all.add(new Relation.Column(field.name(), type, all.size() >= visible.size(), files.isPerObject(index)));
        }
        return new Contents.InFiles(List.copyOf(all), files, order);
    }

    private ObjectSelector selector() {
        Glob glob = address.glob();
        if (isHive()) {
            return new Glob(
                    glob.pattern().replaceFirst("/?$", "/") + "*=*/**" + hiveExtensions(), glob.encoded(), true);
        }
        if (!partitionBy.isEmpty()) {
            throw at.error("a table with " + Partitioning.PLACEHOLDER
                    + " cannot be read; read its files with * in that place");
        }
        if (settings.isOn(Option.READ_NUMBERED_FILES)) {
            return KeyFamily.of(key());
        }
        return address.isPattern() && !settings.isOn(Option.S3_THROW_ON_ZERO_FILES_MATCH) ? glob.orNothing() : glob;
    }

    private String hiveExtensions() {
        return "." + writtenFormat().toLowerCase(Locale.ROOT)
                + (SqlFormats.codecs(compression, "", settings.formats()).isEmpty() ? "" : ".gz");
    }

    /// Whether an insert leaves the file alone and writes a numbered one beside it.
    public boolean addsNumberedFiles() {
        return partitionBy.isEmpty() && mode() == SplitSink.Mode.NEW_FILE;
    }

    /// Whether the settings make an insert fail if its file exists.
    public boolean refusesExisting() {
        return mode() == SplitSink.Mode.CREATE;
    }

    /// As in ClickHouse, each insert adds files to hive directories, whatever the settings say.
    private SplitSink.Mode mode() {
        if (isHive()) {
            return SplitSink.Mode.NEW_FILE;
        }
        if (settings.isOn(address.inBucket() ? Option.S3_TRUNCATE_ON_INSERT : Option.ENGINE_FILE_TRUNCATE_ON_INSERT)) {
            return SplitSink.Mode.REPLACE;
        }
        if (settings.isOn(
                address.inBucket()
                        ? Option.S3_CREATE_NEW_FILE_ON_INSERT
                        : Option.ENGINE_FILE_ALLOW_CREATE_MULTIPLE_FILES)) {
            return SplitSink.Mode.NEW_FILE;
        }
        return address.inBucket() ? SplitSink.Mode.CREATE : SplitSink.Mode.APPEND;
    }

    /// @param partitionColumns the columns of the rows that hold the values of [#partitionBy]
    /// @param extra those of them that are not the table's
    public Sink sink(List<String> partitionColumns, List<String> extra) {
        requireOneName("written");
        List<Codec> codecs = SqlFormats.codecs(compression, isHive() ? "" : key(), settings.formats());
        SplitSink.Mode mode = mode();
        if (partitionBy.isEmpty() && mode != SplitSink.Mode.NEW_FILE) {
            return SqlFormats.sink(
                    writtenFormat(), address.location(), WriteMode.valueOf(mode.name()), codecs, settings.formats());
        }
        Partitioning partitioning = partitionBy.isEmpty()
                ? new Partitioning.None(key())
                : isHive()
                        ? new Partitioning.Hive(
                                key(),
                                hiveExtensions(),
                                partitionColumns,
                                partitionsInFiles ? List.of() : partitionColumns)
                        : new Partitioning.ById(key(), partitionColumns, extra);
        return new SplitSink(
                address.location().store(),
                partitioning,
                0,
                SqlFormats.output(writtenFormat(), codecs, settings.formats()),
                mode);
    }

    /// The numbered files that an insert with truncation has left beside the one that it replaced.
    public void deleteSuperseded(JobContext context) {
        if (settings.isOn(Option.READ_NUMBERED_FILES) && mode() == SplitSink.Mode.REPLACE) {
            delete(object -> !object.key().equals(key()), context);
        }
    }

    /// Deletes the table's files.
    public void truncate(JobContext context) {
        requireOneName("truncated");
        address.location().store().requireWritable();
        if (partitionBy.isEmpty() && !settings.isOn(Option.READ_NUMBERED_FILES)) {
            context.get(address.location().store()).delete(key());
        } else {
            delete(_ -> true, context);
        }
    }

    private void delete(Predicate<ObjectInfo> unwanted, JobContext context) {
        Store store = context.get(address.location().store());
        selector().select(store, context).stream().filter(unwanted).forEach(object -> store.delete(object.key()));
    }

    private void requireOneName(String verb) {
        if (address.isPattern()) {
            throw at.error("a table whose name has wildcards cannot be " + verb + ", only read");
        }
    }
}
