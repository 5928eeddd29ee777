package dev.millrace.core.file;

import dev.millrace.core.error.JobException;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Source;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.core.reject.Tolerance;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectSelector;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/// The rows of the selected objects, one object after another.
///
/// @param tolerance the bad rows of text that may be skipped
public record FileSource(StoreSpec store, ObjectSelector selector, Decoding decoding, Tolerance tolerance)
        implements Source {
    public FileSource(StoreSpec store, ObjectSelector selector, Decoding decoding) {
        this(store, selector, decoding, Tolerance.NONE);
    }

    @Override
    public FileReadPlan plan(JobContext context) {
        if (store.isRemote()) {
            rehearseUntilFirstBytes(context.meter());
        }
        Store opened = context.get(store);
        List<ObjectInfo> objects = selector.select(opened, context);
        List<Input> inputs = new ArrayList<>();
        for (ObjectInfo object : objects) {
            String name = opened.describe(object.key());
            if (object.isPipe() && !store.isRemote()) {
                StandardStreams.refuseResuming(name, context.journal());
            }
            if (object.archived()) {
                throw new JobException(name + " is archived; restore it or leave it out");
            }
            inputs.add(new Input(name, object.size(), object.etag()));
        }
        var selected = new SelectedObjects(store, objects, decoding, context);
        InputFormat format = decoding.format(objects).settle(selected);
        Schema schema = format.schema(selected::head);

        return new FileReadPlan(this, format, schema, List.copyOf(objects), List.copyOf(inputs));
    }

    /// Making a client and its first requests takes a third of a second, during which the other cores have no work.
    private void rehearseUntilFirstBytes(Meter meter) {
        BooleanSupplier waiting = () -> meter.get(Meter.Count.BYTES_READ) == 0;
        Thread.ofPlatform()
                .daemon()
                .name("rehearsal")
                .start(() -> decoding.likelyFormat().ifPresent(format -> format.rehearse(waiting)));
    }
}
