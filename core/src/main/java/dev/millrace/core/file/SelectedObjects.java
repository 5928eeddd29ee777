package dev.millrace.core.file;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.JobException;
import dev.millrace.core.fetch.ObjectStreams;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Position;
import dev.millrace.core.reject.Tolerance;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// What a [FileSource] shows its format.
record SelectedObjects(StoreSpec store, List<ObjectInfo> objects, Decoding decoding, JobContext context)
        implements InputObjects {
    @Override
    public List<Codec> codecs(ObjectInfo object) {
        return decoding.codecs(object);
    }

    @Override
    public <T extends ObjLongConsumer<Batch>> List<T> survey(
            InputFormat format, Schema schema, Supplier<T> newObserver) {
        Meter meter = context.meter();
        long bytesBefore = meter.get(Meter.Count.BYTES_READ);
        List<T> observers = Stream.generate(newObserver)
                .limit(context.resources().threads())
                .toList();
        try (Feed feed = open(format, schema)) {
            Survey.run(feed, observers, context);
        }
        // The job's progress and receipt count each byte of the input once.
        meter.add(Meter.Count.BYTES_READ, bytesBefore - meter.get(Meter.Count.BYTES_READ));
        return observers;
    }

    private Feed open(InputFormat format, Schema schema) {
        Store opened = context.get(store);
        List<Input> inputs = objects.stream()
                .map(object -> new Input(opened.describe(object.key()), object.size(), object.etag()))
                .toList();
        Supplier<ChunkParser> parsers = format.open(schema, context);
        return new FileFeed(
                ObjectStreams.open(store, objects, decoding::codecs, context),
                FewRecords.ifNeeded(format.mayOmitColumns(), schema.size()),
                parsers,
                Tolerance.any(""),
                inputs,
                Position.startOf(0),
                inputs.size(),
                false);
    }

    @Override
    public InputFormat.Head head() {
        return objects.stream()
                .filter(object -> object.size() != 0)
                .map(object -> WholeObject.head(store, object, codecs(object), context))
                .filter(head -> head.bytes().length > 0)
                .findFirst()
                .orElseThrow(() -> new JobException("the input is empty, so it names no columns; declare them"));
    }
}
