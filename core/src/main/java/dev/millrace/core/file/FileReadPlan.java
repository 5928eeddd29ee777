package dev.millrace.core.file;

import dev.millrace.core.fetch.ObjectStreams;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Position;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// A file source with its objects pinned.
///
/// @param schema the columns that the objects hold
public record FileReadPlan(
        FileSource source, InputFormat format, Schema schema, List<ObjectInfo> objects, List<Input> inputs)
        implements ReadPlan {

    /// The same objects, taken to hold other columns.
    public FileReadPlan holding(Schema columns) {
        return new FileReadPlan(source, format, columns, objects, inputs);
    }

    /// The same objects, of which a format that can may skip the rows outside the ranges.
    public FileReadPlan within(List<ValueRange> ranges) {
        return format instanceof RangedFormat ranged
                ? new FileReadPlan(source, ranged.within(ranges), schema, objects, inputs)
                : this;
    }

    /// As [InputFormat#storedColumns].
    public Optional<List<String>> storedColumns(JobContext context) {
        return format.storedColumns(new SelectedObjects(source.store(), objects, source.decoding(), context));
    }

    /// Reads only the objects with these indexes.
    public FileReadPlan keep(List<Integer> indexes) {
        return new FileReadPlan(
                source,
                format,
                schema,
                indexes.stream().map(objects::get).toList(),
                indexes.stream().map(inputs::get).toList());
    }

    @Override
    public Feed open(int firstInput, int endInput, JobContext context) {
        return open(Position.startOf(firstInput), endInput, context);
    }

    @Override
    public Feed open(List<Integer> needed, int firstInput, int endInput, JobContext context) {
        return open(needed, Position.startOf(firstInput), endInput, context);
    }

    @Override
    public Feed open(List<Integer> needed, Position from, int endInput, JobContext context) {
        List<ObjectInfo> wanted = objects.subList(from.input(), endInput);
        if (format instanceof RangedFormat ranged) {
            var selected = new SelectedObjects(source.store(), wanted, source.decoding(), context);
            return ranged.open(schema, needed, selected, from.input());
        }
        Supplier<ChunkParser> parsers = SerialParser.ifAsked(format.open(schema, needed, context), context);
        ObjectStreams streams = ObjectStreams.open(source.store(), wanted, source.decoding()::codecs, from, context);
        return new FileFeed(
                streams,
                FewRecords.ifNeeded(format.mayOmitColumns(), schema.size()),
                parsers,
                source.tolerance(),
                inputs,
                from,
                endInput,
                context.journal().isKept());
    }
}
