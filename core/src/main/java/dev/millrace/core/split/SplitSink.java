package dev.millrace.core.split;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.StoreLeftovers;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Leftovers;
import dev.millrace.core.job.ResumableSink;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/// Writes rows as files whose names are known only as the rows come, and publishes them once all are complete. Each
/// partition keeps the order of its rows. Without rows, a partitioned job writes no file.
///
/// @param maxFileBytes the most stored bytes of a file, unless one row or the header all but fills it; zero for
///     any size. The files of a partition are then numbered: `w.00001.csv`, `w.00002.csv`.
public record SplitSink(StoreSpec store, Partitioning partitioning, long maxFileBytes, Encoding encoding, Mode mode)
        implements ResumableSink {
    public static final int MAX_PARTITIONS = 10_000;
    public static final int MAX_FILES = 99_999;

    private record Start(String runName, EarlierFiles earlier) {}

    /// What to do about earlier files. Those of a hive root count all together; otherwise only those of the partitions
    /// that get rows count.
    public enum Mode {
        /// Refuse them.
        CREATE,
        /// Keep them, provided that they start alike. Numbered files and hive directories gain files; any other file
        /// grows.
        APPEND,
        /// Overwrite or remove them, once the new files are published.
        REPLACE,
        /// Keep them unseen, and take the first free names of the [KeyFamily].
        NEW_FILE;

        public static Mode of(WriteMode mode) {
            return valueOf(mode.name());
        }
    }

    @Override
    public WritePlan plan(Schema schema, List<Input> inputs, JobContext context) {
        store.requireWritable();
        Schema data = dataColumns(schema);
        encoding.format().newFormatter(data).close(); // Refuses options that do not suit the schema.
        Start start = context.journal().recall("split", Start.class, () -> start(schema, data, inputs, context));
        var sink = new SplitSink(store, partitioning, maxFileBytes, encoding.recalled(context.journal()), mode);
        return new SplitPlan(sink, schema, data, inputs, start.runName, start.earlier);
    }

    private Start start(Schema schema, Schema data, List<Input> inputs, JobContext context) {
        String runName = Long.toHexString(System.currentTimeMillis()) + "-"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        EarlierFiles earlier = EarlierFiles.check(this, data, inputs, context);
        if (partitioning instanceof Partitioning.None single) {
            new FileNames(new SplitPlan(this, schema, data, inputs, runName, earlier), context).claim(single.stem());
        }
        return new Start(runName, earlier);
    }

    @Override
    public boolean adds() {
        return mode == Mode.APPEND || mode == Mode.NEW_FILE;
    }

    @Override
    public Leftovers leftovers() {
        return new StoreLeftovers(
                store,
                switch (partitioning) {
                    case Partitioning.None single -> single.stem();
                    case Partitioning.Hive hive -> hive.root();
                    case Partitioning.ById byId ->
                        byId.template().substring(0, byId.template().indexOf(Partitioning.PLACEHOLDER));
                });
    }

    static JobException tooManyPartitions() {
        return new JobException("the rows fall into more than " + MAX_PARTITIONS
                + " partitions; partition by something coarser, or write a part of the rows at a time");
    }

    private Schema dataColumns(Schema schema) {
        List<String> columns = partitioning.columns();
        for (String name : columns) {
            int index = schema.names().indexOf(name);
            String problem = index < 0
                    ? "there is no such column" + Messages.suggest(name, schema.names())
                    : schema.field(index).type() instanceof DataType.Binary
                            ? "a file's name cannot hold Binary"
                            : columns.indexOf(name) != columns.lastIndexOf(name) ? "it is named twice" : null;
            if (problem != null) {
                throw new UsageException("cannot partition by " + Messages.quote(name) + ": " + problem);
            }
        }
        List<Field> kept = schema.fields().stream()
                .filter(field -> !partitioning.omitted().contains(field.name()))
                .toList();
        if (kept.isEmpty()) {
            throw new UsageException("cannot partition by all the columns, as the files would hold none");
        }
        return new Schema(kept);
    }
}
